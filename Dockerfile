# The server with the app. docs/hosting.md says how to run it.
ARG BASE=debian:13-slim

FROM $BASE AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

# Only building the app needs Node.js. npm comes through Corepack, as Debian's own is 350 packages.
FROM runtime AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends nodejs node-corepack python3-venv \
    && corepack enable npm \
    && corepack install --global npm@10.9.2
COPY . /source
RUN python3 -m venv /opt/dicecup \
    && /opt/dicecup/bin/pip install --constraint /source/constraints.txt "/source[postgres]" \
    && /opt/dicecup/bin/dicecup app /opt/app

FROM runtime
COPY --from=build /opt /opt
RUN useradd --uid 8421 --home-dir /data dicecup && install -d -o dicecup -g dicecup -m 700 /data
ENV PATH=/opt/dicecup/bin:$PATH DICECUP_DB=/data/dicecup.db DICECUP_CACHE=/data/cache
USER 8421:8421
VOLUME /data
EXPOSE 8421
HEALTHCHECK --start-period=60s CMD ["python3", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8421/healthz')"]
CMD ["dicecup", "serve", "--app", "/opt/app"]
