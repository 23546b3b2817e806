"""Every game as one PettingZoo environment. It needs the extra `pettingzoo`."""

try:
    from dicecup.envs.aec import DicecupEnv, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
        raise
    advice = 'dicecup.envs needs the extra "pettingzoo". In dicecup\'s folder, run: pip install ".[pettingzoo]"'
    raise ModuleNotFoundError(advice, name=error.name) from None

__all__ = ["DicecupEnv", "env"]
