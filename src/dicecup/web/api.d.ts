// Made from the OpenAPI document by `python -m tools.page_types`. Change the Python types, not this file.
export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Account
         * @description `owes` is what was charged less what was paid in the period, and `carried` is the same for all before it.
         */
        Account: {
            carried: number;
            charged: number;
            name: string;
            owes: number;
            paid: number;
        };
        /**
         * Accounts
         * @description Sums are in the currency's smallest unit, which has so many `digits` after the decimal mark.
         *
         *     The box should hold `cash_carried` at the period's start and `cash` at its end. `kinds` splits what was `charged`.
         */
        Accounts: {
            cash: number;
            cash_carried: number;
            charged: number;
            currency: string | null;
            digits: number;
            expenses: number;
            income: number;
            kinds: {
                [key: string]: number;
            };
            owes: number;
            paid: number;
            people: components["schemas"]["Account"][];
        };
        /**
         * Archive
         * @description All that a club holds but its links, or a part of that if not `whole`.
         *
         *     `records` and `reviews` go by a result's id, and `closed` has the price of absence on each closed night. The
         *     endings of the `undone` games were taken back. `regulars` has the nights on which each joined and left, by turns.
         */
        Archive: {
            bookings: components["schemas"]["ArchivedBooking"][];
            closed: {
                [key: string]: number;
            };
            currency: string | null;
            format: number;
            former_names: {
                [key: string]: string;
            };
            history: components["schemas"]["Undoable"][];
            nights: components["schemas"]["ArchivedNight"][];
            origin: string;
            people: components["schemas"]["PersonView"][];
            prices: components["schemas"]["PriceChange"][];
            records: {
                [key: string]: string;
            };
            regulars: {
                [key: string]: string[];
            };
            results: components["schemas"]["ArchivedResult"][];
            reviews: {
                [key: string]: {
                    [key: string]: {
                        [key: string]: number;
                    };
                };
            };
            settings: components["schemas"]["ClubSettings"];
            undone: components["schemas"]["ArchivedResult"][];
            version: number;
            whole: boolean;
        };
        /**
         * ArchivedBooking
         * @description It is for `name`, for each of `names`, or for the box. `changed` is when it was last struck or counted again.
         */
        ArchivedBooking: {
            anonymous: boolean;
            at: number | null;
            cents: number;
            changed: number | null;
            /** @enum {unknown} */
            kind: "absent" | "absent-waived" | "carried" | "dues" | "dues-waived" | "excused" | "expense" | "fine" | "game" | "half" | "income" | "payment";
            name: string | null;
            named: number;
            names: string[];
            /** Format: date */
            night: string;
            reason: string;
            stamp: components["schemas"]["Stamp"] | null;
            struck: boolean;
            uid: string | null;
        };
        /**
         * ArchivedNight
         * @description The last word on a night that is `closed`, or was. With no `cents`, each club charges its own price.
         */
        ArchivedNight: {
            cents: number | null;
            closed: boolean;
            listed: boolean;
            /** Format: date */
            night: string;
            stamp: components["schemas"]["Stamp"];
        };
        /**
         * ArchivedResult
         * @description `uid` is the game's in every club that has it, and it is `also` known by others, or if `anonymous`, by its looks.
         *
         *     It has a stamp for each version. Without `prices` of its own, it was charged at those that were `assumed`.
         *     A `native` one was first written down in this club.
         */
        ArchivedResult: {
            also: string[];
            anonymous: boolean;
            assumed: components["schemas"]["Prices"] | null;
            at: number | null;
            deeds: components["schemas"]["Undoable"][];
            estimate: boolean;
            feats: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            game: string | null;
            halves: string[];
            id: number;
            loser: string;
            named: number;
            native: boolean;
            /** Format: date */
            night: string;
            players: string[];
            prices: components["schemas"]["Prices"] | null;
            record: boolean;
            revision: number;
            /** @enum {unknown} */
            source: "entered" | "imported" | "table";
            stamps: components["schemas"]["Stamp"][];
            struck: boolean;
            thrown: boolean | null;
            trace: components["schemas"]["CorrectionView"][];
            uid: string | null;
            written: number;
        };
        /**
         * Attendance
         * @description `cents` is what each of the `absent` is charged, or would be if the night were closed now.
         *
         *     The `excused` include those who were let off afterwards.
         */
        Attendance: {
            absent: string[];
            cents: number;
            closed: boolean;
            excused: string[];
            /** Format: date */
            night: string;
            present: string[];
        };
        BookingChange: {
            struck: boolean;
        };
        /**
         * BookingView
         * @description It is for each of the `names`, and has a `name` if that is one.
         */
        BookingView: {
            cents: number;
            id: number;
            /** @enum {unknown} */
            kind: "absent" | "absent-waived" | "carried" | "dues" | "dues-waived" | "excused" | "expense" | "fine" | "game" | "half" | "income" | "payment";
            name: string | null;
            names: string[];
            /** Format: date */
            night: string;
            reason: string;
            struck: boolean;
        };
        /**
         * CallView
         * @description `throws` is 0 where a hand is called without them.
         */
        CallView: {
            covered?: boolean;
            hand: string | null;
            move: string;
            throws: number;
        };
        /**
         * CardCorrection
         * @description `late`: after the next draw. `changes_cut`: by it others go on, or are in the play-off.
         *
         *     Then `better` and `worse` name those whom it helps and harms. If it is `settled`, those who go on had been drawn,
         *     and that stands.
         */
        CardCorrection: {
            after: components["schemas"]["CardGame"] | null;
            at: number;
            before: components["schemas"]["CardGame"] | null;
            better: string[];
            changes_cut: boolean;
            game: number;
            late: boolean;
            round: number;
            settled: boolean;
            table: number;
            worse: string[];
        };
        /**
         * CardGame
         * @description `game` is its slot on the table's card. `by` says who entered it.
         */
        CardGame: {
            /** @enum {unknown} */
            by: "organiser" | "table";
            feats: {
                [key: string]: number;
            };
            game: number;
            halves: string[];
            loser: string;
        };
        /**
         * Chart
         * @description Each line has a value for each point: after so many `games`, on that one of the `nights`.
         */
        Chart: {
            games: number[];
            lines: components["schemas"]["Line"][];
            nights: string[];
        };
        /**
         * Choices
         * @description Whatever is not given is left to the proposal. `columns` go by their labels, and the mark "" is an empty cell.
         */
        Choices: {
            columns: {
                [key: string]: "amount" | "currency" | "date" | "feat" | "first-half" | "game" | "guests" | "id" | "kind" | "loser" | "name" | "night" | "others" | "paid" | "person" | "players" | "reason" | "score" | "second-half" | "sweep" | "table" | "time" | "total" | "unused" | "winner";
            };
            count: (number | string)[];
            date: string | null;
            dates: ("day-first" | "month-first") | null;
            earlier: ("keep" | "replace") | null;
            encoding: string | null;
            games: string[] | null;
            headings: number | null;
            marks: {
                [key: string]: "absent" | "expense" | "fine" | "income" | "lost" | "payment" | "played" | "sum";
            };
            numbers: ("fines" | "highest" | "losses" | "lowest" | "payments" | "played") | null;
            people: {
                [key: string]: string;
            };
            sheets: string[] | null;
            skip: (number | string)[];
            struck: ("count" | "skip") | null;
            totals: ("each" | "running") | null;
            unit: ("cents" | "whole") | null;
            year: number | null;
        };
        Claimed: {
            key: string;
        };
        /**
         * ClaimView
         * @description Unless the host acts first, the seat becomes the host `at` that time.
         */
        ClaimView: {
            at: number;
            seat: number;
        };
        /**
         * ClaimWanted
         * @description `club_key` is the key that keeps score in the table's club.
         */
        ClaimWanted: {
            club_key?: string;
            key?: string | null;
            seat?: number | null;
        };
        /**
         * ClockOrder
         * @description The round is to end in `minutes` from now; null takes the clock away.
         */
        ClockOrder: {
            id: string;
            minutes?: number | null;
            round?: number | null;
        };
        /**
         * ClubKeys
         * @description A link is /club#ID.KEY.
         */
        ClubKeys: {
            id: string;
            key: string;
            look_key: string;
        };
        /**
         * Settings
         * @description The club's name, its calendar, how its tables are set up, how it ranks, and what it charges.
         */
        ClubSettings: {
            /**
             * @default virtual
             * @enum {unknown}
             */
            dice: "real" | "tally" | "virtual";
            fines: components["schemas"]["Fines"] | null;
            game: string;
            house: {
                [key: string]: string | number;
            };
            name: string;
            /**
             * @default {
             *       "half": 1,
             *       "game": 1
             *     }
             */
            points: components["schemas"]["Points"];
            /**
             * @default spared
             * @enum {unknown}
             */
            ranking: "losses" | "points" | "spared";
            rules: string;
            season_start: number;
            stake: string;
            zone: string;
        };
        /**
         * ClubTable
         * @description `players` are seated in this order. `key` becomes the host's.
         */
        ClubTable: {
            dice?: ("real" | "tally" | "virtual") | null;
            key?: string | null;
            loser_opens?: boolean | null;
            players?: string[];
            together?: boolean | null;
        };
        /**
         * ClubUpdate
         * @description `was` has any of the `settings` as the sender last saw them. If one has changed since, the answer is 409.
         */
        ClubUpdate: {
            dice?: ("real" | "tally" | "virtual") | null;
            fines?: components["schemas"]["FinesChange"] | null;
            game?: string | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            name?: string | null;
            points?: components["schemas"]["Points"] | null;
            ranking?: ("losses" | "points" | "spared") | null;
            rules?: string | null;
            season_start?: number | null;
            stake?: string | null;
            was?: Record<string, any>;
            zone?: string | null;
        };
        /**
         * ClubView
         * @description `tables` are tonight's, newest first.
         */
        ClubView: {
            currency: string | null;
            digits: number;
            halves: boolean;
            here: string[];
            kitty: boolean;
            look_key: string;
            nights: string[];
            people: components["schemas"]["PersonView"][];
            /** @enum {unknown} */
            role: "keep" | "look";
            seasons: components["schemas"]["SeasonView"][];
            settings: components["schemas"]["ClubSettings"];
            tables: components["schemas"]["OpenTable"][];
            /** Format: date */
            tonight: string;
            version: number;
        };
        /**
         * Command
         * @description A move of the game, or one of the table's own moves with the fields that it needs.
         */
        Command: {
            /**
             * @description In place of `version`: the previous command's id.
             * @default null
             */
            after?: string | null;
            commitment?: string | null;
            dice?: number[] | null;
            id: string;
            move: string;
            name?: string | null;
            number?: number | null;
            order?: number[] | null;
            randomness?: string | null;
            reason?: string | null;
            seat?: number | null;
            settings?: components["schemas"]["SettingsChange"] | null;
            version?: number | null;
            /**
             * @description Seconds since a tally's entry was tapped.
             * @default 0
             */
            waited?: number;
            without?: number[] | null;
        };
        Comparison: {
            best: number;
            other: number;
            rival: string;
            throws: number | null;
        };
        CopyWanted: {
            key?: string | null;
            seat?: number | null;
        };
        CorrectionView: {
            /** @enum {unknown} */
            action: "corrected" | "restored" | "struck";
            at: number;
            before: components["schemas"]["OutcomeView"];
            note: string;
        };
        Deleted: {
            tables: number;
        };
        EntryView: {
            /** @enum {unknown} */
            move: "feat" | "lost";
            player: number;
        };
        /**
         * Excerpt
         * @description A sheet's first rows, and those that are in doubt or skipped. Any line in `top` may be that of the headings.
         */
        Excerpt: {
            headings: number;
            labels: string[];
            rows: components["schemas"]["ExcerptRow"][];
            sheet: string | null;
            top: {
                [key: string]: string;
            };
        };
        ExcerptRow: {
            cells: string[];
            line: number;
            place: number | string;
            skipped: boolean;
        };
        Excuse: {
            excused?: boolean;
            name: string;
        };
        /**
         * Extra
         * @description A round on someone's tab that no game put there. They count from 1.
         */
        Extra: {
            buys_for: number;
            house?: boolean;
            name: string;
            number: number;
            per_head?: boolean;
            reason: string;
            seat: number;
            stake: string;
        };
        /**
         * Faces
         * @description How often virtual dice showed 1 to 6. Fair dice keep all six within `least` and `most` at 99 tables in 100.
         */
        Faces: {
            counts: number[];
            least: number;
            most: number;
        };
        /**
         * FeatPrize
         * @description Who has the most feats, and how many.
         */
        FeatPrize: {
            count: number;
            names: string[];
        };
        /**
         * FigureInfo
         * @description What the first kept die of this face stands for: the words `figure.<name>`, and an SVG path of 24 by 24.
         */
        FigureInfo: {
            face: number;
            name: string;
            path: string;
        };
        /**
         * Figures
         * @description How someone would stand, over all time.
         */
        Figures: {
            games: number;
            losses: number;
            name: string;
            owes: number;
        };
        /**
         * Fines
         * @description The kitty's prices. `list` has the club's own fines by name, and `dues` are a regular's for a month.
         */
        Fines: {
            absent: number | "average";
            currency: string;
            /**
             * @description In the currency's smallest unit.
             * @default 0
             */
            dues: number;
            /**
             * @description In the currency's smallest unit.
             * @default 0
             */
            game: number;
            /**
             * @description In the currency's smallest unit.
             * @default 0
             */
            half: number;
            list: {
                [key: string]: number;
            };
        };
        /**
         * FinesChange
         * @description What is left out stays, and `list` replaces the list. `currency` is needed at first, as a code such as EUR.
         *
         *     Once sums are written down, another currency needs `relabel`, and the sums stay as they are.
         */
        FinesChange: {
            absent?: number | "average" | null;
            currency?: string | null;
            dues?: number | null;
            game?: number | null;
            half?: number | null;
            list?: {
                [key: string]: number;
            } | null;
            relabel?: boolean;
        };
        /**
         * FixtureView
         * @description A tournament's table. It has `played` of `to_play` games; or, where that is null, plays until `stay` are left.
         *
         *     `lives` and `losses` are by seat, and count the games that the organiser entered.
         *     `done`: it starts no more games. `closed`: the round is over, so nothing can be undone.
         *     `id` is the tournament's. `entered_loser`: the organiser has entered the table's latest game, which that seat lost.
         */
        FixtureView: {
            closed: boolean;
            done: boolean;
            entered_loser: number | null;
            id: string;
            lives: {
                [key: string]: number;
            };
            losses: {
                [key: string]: number;
            };
            name: string;
            played: number;
            round: number;
            /** @enum {unknown} */
            stage: "knock-out" | "play-off" | "qualifying";
            stay: number | null;
            table: number;
            to_play: number | null;
        };
        /**
         * FromServer
         * @description `changes` has the fields to replace in the last view, and under `game` those to replace in its game.
         */
        FromServer: {
            ack?: string;
            changes?: Record<string, any>;
            error?: components["schemas"]["Problem"];
            odds?: components["schemas"]["LiveOdds"];
            pong?: number | string;
            present?: components["schemas"]["Present"];
            view?: components["schemas"]["View"];
            you?: components["schemas"]["You"];
        };
        /**
         * GameInfo
         * @description A preset lists the value of every house rule.
         *
         *     `throws` is the most that a turn can have. Without `calls_throws`, a hand is called and shown without them.
         */
        GameInfo: {
            calls_throws: boolean;
            dice: number;
            figures: components["schemas"]["FigureInfo"][];
            game: string;
            house_rules: components["schemas"]["RuleInfo"][];
            marks: components["schemas"]["MarkInfo"][];
            presets: {
                [key: string]: {
                    [key: string]: string;
                };
            };
            throws: number;
        };
        /**
         * GameOrder
         * @description Fills the slot `game` of a table's card, in the present round unless another is given. A null `loser` empties it.
         *
         *     `halves` names who lost the first and the second. `was` is the slot as the sender last saw it, null for empty.
         *     If it has changed since, the answer is 409.
         */
        GameOrder: {
            feats?: {
                [key: string]: number;
            };
            game: number;
            halves?: string[];
            id: string;
            loser: string | null;
            round?: number | null;
            table: number;
            was?: components["schemas"]["SeenGame"] | null;
        };
        Games: {
            games: components["schemas"]["GameInfo"][];
        };
        GamesTaken: {
            games: number;
        };
        /**
         * GameView
         * @description The latest game. `phase` is roll-off, throw, lift, tally, over or abandoned.
         *
         *     `order` has the round's players from its opener; whoever is not in it is safe. `player` is to move, or has lost.
         *     `best` and `to_beat` are the players of those turns. Times are the server's, in seconds since 1970.
         *     `settings` are this game's own, where the table's are already those of another.
         *     Thrown `together`, `cups_down` has the players whose cups wait to be raised, and `table_moves` says that the next
         *     move is the table's own: its view follows at once.
         */
        GameView: {
            at_stake?: number | null;
            best?: number | null;
            bought?: boolean;
            buys_for?: number | null;
            calls?: components["schemas"]["CallView"][];
            can_undo?: boolean;
            cups_down?: number[];
            deadline?: number | null;
            dice_count: number;
            game: string;
            last?: components["schemas"]["StepView"] | null;
            last_round?: components["schemas"]["RoundView"] | null;
            moved_at: number;
            number: number;
            on_the_house?: boolean;
            order: number[];
            phase: string;
            player: number | null;
            players: string[];
            real_dice: boolean;
            reason?: components["schemas"]["ReasonView"] | null;
            roll_off?: components["schemas"]["RollOffView"] | null;
            round: number;
            score: components["schemas"]["ScoreView"];
            seats: number[];
            settings?: components["schemas"]["TableSettings"] | null;
            struck?: boolean;
            table_moves?: boolean;
            tally?: components["schemas"]["TallyView"] | null;
            to_beat?: number | null;
            together?: boolean;
            turn?: components["schemas"]["OpenTurn"] | null;
            turns: components["schemas"]["TurnView"][];
            undone?: components["schemas"]["StepView"] | null;
        };
        /**
         * Habit
         * @description The kind of mistake that has cost a player most, of those made more than once.
         */
        Habit: {
            /** @enum {unknown} */
            code: "covers" | "keeps-fewer" | "keeps-more" | "keeps-others" | "shows" | "stands" | "stands-opening" | "throws-on" | "throws-on-opening";
            cost: number;
            count: number;
            player: string;
        };
        /**
         * Habits
         * @description `games` is how many were looked at. The costliest habit comes first.
         */
        Habits: {
            games: number;
            habits: components["schemas"]["Habit"][];
        };
        HandInfo: {
            dice: number[];
            hand: string;
            price: number | null;
        };
        /**
         * HandNotation
         * @description `name` is the text of its words, with the figure as `faces`, or else the figure alone.
         *
         *     `keys` are the taps that call the hand with real dice, each a large figure over its words. Hands share their first
         *     keys, and no hand's keys are the start of another's. Where players read the dice out, the hand's `dice` call it
         *     too, in any order; dice that could be two hands are the one whose `keys` they are.
         */
        HandNotation: {
            dice?: number[];
            hand: string;
            keys: components["schemas"]["Label"][];
            name: components["schemas"]["Label"];
        };
        Hands: {
            hands: components["schemas"]["HandInfo"][];
        };
        Health: {
            ok: boolean;
        };
        /**
         * Hello
         * @description The client's first message. Without a key it watches. With `changes`, only its first view is whole.
         */
        Hello: {
            changes?: boolean;
            key?: string | null;
        };
        /**
         * History
         * @description Newest first.
         */
        History: {
            deeds: components["schemas"]["Undoable"][];
        };
        /**
         * Joining
         * @description Takes a new seat by `name`, seats a `bot`, or takes over the seat of a `ticket`.
         */
        Joining: {
            bot?: ("best" | "easy" | "regular") | null;
            key?: string | null;
            name?: string | null;
            ticket?: string | null;
        };
        /**
         * KittyLine
         * @description One charge or payment, or with no `name`, money into the box or out of it. A struck one is in no sum.
         *
         *     It comes from a `result`, or can be taken back as that `booking`, which is `shared` by so many people.
         */
        KittyLine: {
            booking: number | null;
            cents: number;
            /** @enum {unknown} */
            kind: "absent" | "carried" | "dues" | "expense" | "fine" | "game" | "half" | "income" | "payment";
            name: string | null;
            /** Format: date */
            night: string;
            reason: string;
            result: number | null;
            shared: number;
            struck: boolean;
        };
        /**
         * Label
         * @description A `figure`, the key of some `words`, or both.
         */
        Label: {
            figure?: string;
            words?: string;
        };
        /**
         * Line
         * @description Where the club ranks by losses or points, `points` has the course of those.
         */
        Line: {
            name: string;
            points: number[];
            spared: number[];
        };
        /**
         * Listing
         * @description It holds `since` a night: by default tonight, but for a new club's first regulars from the start.
         */
        Listing: {
            name: string;
            regular?: boolean;
            since?: string | null;
        };
        /**
         * LiveOdds
         * @description The coach's word on the position that the table had at `version`.
         */
        LiveOdds: {
            lose: {
                [key: string]: number;
            };
            method: string;
            moves: components["schemas"]["MoveOdds"][];
            version: number;
            why: components["schemas"]["Why"] | null;
        };
        /**
         * Look
         * @enum {unknown}
         */
        Look: "badge" | "pile" | "track";
        /**
         * MarkInfo
         * @description Something that a seat collects. Its words are `mark.<name>`, by count.
         *
         *     A `pile` is a number and a heap, a `track` has a pip for each, and a `badge` its `sign` for each.
         */
        MarkInfo: {
            look: components["schemas"]["Look"];
            name: string;
            sign?: string;
        };
        Merging: {
            into: string;
            name: string;
        };
        Mistake: {
            better: string;
            cost: number;
            dice: number[];
            /** @enum {unknown} */
            habit: "covers" | "keeps-fewer" | "keeps-more" | "keeps-others" | "shows" | "stands" | "stands-opening" | "throws-on" | "throws-on-opening";
            move: string;
            player: string;
            point: number;
            round: number;
            throws: number;
        };
        MoveOdds: {
            lose: number;
            move: string;
        };
        /**
         * NewBooking
         * @description `id` is the sender's own text: sent again, it is booked once. Without a `night` it is tonight's.
         *
         *     A fine or a payment has a `name`. A fine can have `names`, who owe it each. An expense or income has a `reason`.
         */
        NewBooking: {
            /** @description In the currency's smallest unit. */
            cents: number;
            id: string;
            /** @enum {unknown} */
            kind: "expense" | "fine" | "income" | "payment";
            name?: string | null;
            names?: string[];
            night?: string | null;
            reason?: string;
        };
        /**
         * NewClub
         * @description `name` is needed.
         */
        NewClub: {
            dice?: ("real" | "tally" | "virtual") | null;
            fines?: components["schemas"]["FinesChange"] | null;
            game?: string | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            key?: string | null;
            name?: string | null;
            points?: components["schemas"]["Points"] | null;
            ranking?: ("losses" | "points" | "spared") | null;
            rules?: string | null;
            season_start?: number | null;
            stake?: string | null;
            zone?: string | null;
        };
        /**
         * NewLinks
         * @description With a `key` of the client's own, a lost answer does not lock everyone out.
         */
        NewLinks: {
            key?: string | null;
        };
        /**
         * NewResult
         * @description `id` is the sender's own text: sent again, the game counts once. Without a `night` it is tonight's.
         *
         *     `halves` has who lost the first and the second. After it has `waited` so many seconds, it costs what it did then.
         */
        NewResult: {
            game?: string | null;
            halves?: string[];
            id: string;
            loser: string;
            night?: string | null;
            players: string[];
            waited?: number;
        };
        /**
         * NewTable
         * @description `game` is needed; `rules` names a preset, and `house` overrides it.
         */
        NewTable: {
            coach?: boolean | null;
            dice?: ("real" | "tally" | "virtual") | null;
            game?: string | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            key?: string | null;
            locked?: boolean | null;
            loser_opens?: boolean | null;
            per_head?: boolean | null;
            rules?: string | null;
            stake?: string | null;
            timer?: number | null;
            together?: boolean | null;
        };
        /**
         * NewTournament
         * @description What is left out is as proposed. With a `key` of the client's own, the same request gives the same tournament.
         */
        NewTournament: {
            advance?: number | null;
            cut?: number | null;
            /**
             * @default tally
             * @enum {unknown}
             */
            dice?: "real" | "tally" | "virtual";
            game?: string;
            games?: number | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            key?: string | null;
            lives?: number | null;
            minutes?: number | null;
            name: string;
            players: string[];
            points?: components["schemas"]["Penalties"] | null;
            rounds?: number | null;
            rules?: string | null;
            seed?: string | null;
            table_size?: number | null;
        };
        /**
         * NextSeat
         * @description `table` is null for someone who is not in the round. Only the key that holds their seat gets the `code`.
         */
        NextSeat: {
            code: string | null;
            name: string;
            table: number | null;
        };
        Notations: {
            hands: components["schemas"]["HandNotation"][];
        };
        /**
         * Note
         * @description A text and its facts: `import.note.<code>` for what was left out or filled in, `error.<code>` for a doubt.
         */
        Note: {
            code: string;
            facts: Record<string, any>;
        };
        /**
         * Onward
         * @description Where a table's `players` sit in the present round: empty until another is drawn.
         *
         *     `taken_back`: this table's draw was. `over`: there is a winner.
         */
        Onward: {
            over: boolean;
            players: components["schemas"]["NextSeat"][];
            taken_back: boolean;
        };
        /**
         * Opening
         * @description First throws of a game after which its opener does the same.
         */
        Opening: {
            moves: string[];
            throws: number[][];
        };
        Openings: {
            /** @enum {unknown} */
            method: "equilibrium" | "estimate" | "exact";
            openings: components["schemas"]["Opening"][];
            players: number[];
        };
        /**
         * OpenTable
         * @description With `old_rules`, it plays under others than the club has saved.
         */
        OpenTable: {
            at: number;
            code: string;
            old_rules: boolean;
            players: string[];
        };
        /**
         * OpenTurn
         * @description The turn of the player to move; when a cup is to be lifted, that cup.
         *
         *     `turned` has the legal moves that turn dice, with the dice on the table that each uses. `unkeepable` has the
         *     faces that no legal move keeps, with the error code that says why. Where throwing on takes more than was kept
         *     before, `keep_more` is the error code that says so, and `must_keep` has the dice that every legal throw keeps.
         *     `set_aside` is what a page lays aside for the player, where that is more than `kept`.
         */
        OpenTurn: {
            dice: number[];
            hand: string | null;
            keep_more?: string | null;
            kept: number[];
            limit: number;
            must_keep?: number[];
            set_aside?: number[];
            throws: number;
            turned?: {
                [key: string]: number[];
            };
            unkeepable?: {
                [key: string]: string;
            };
        };
        /**
         * OutcomeView
         * @description `halves` has who lost the first and the second, or nobody.
         */
        OutcomeView: {
            halves: string[];
            loser: string;
            /** Format: date */
            night: string;
            players: string[];
        };
        /**
         * Penalties
         * @description The points for a lost half and for a lost game.
         */
        Penalties: {
            game?: number;
            half?: number;
        };
        /**
         * PersonView
         * @description `since` is the night on which they last became a regular or ceased to be one, unless it was so from the start.
         *
         *     `deeds` are the ids of the imports and merges that touched them.
         */
        PersonView: {
            deeds: number[];
            games: number;
            name: string;
            regular: boolean;
            since: string | null;
        };
        Ping: {
            ping: number | string;
        };
        PlayerOrder: {
            id: string;
            name: string;
        };
        /**
         * Point
         * @description One step of the chart. The first point is the start of the first round, and has no player or move.
         */
        Point: {
            dice: number[];
            lose: number[];
            move: string | null;
            player: string | null;
            round: number;
        };
        /**
         * Points
         * @description Penalty points for a lost half and a lost game.
         */
        Points: {
            game?: number;
            half?: number;
        };
        /**
         * Poll
         * @description `id` is random text for this link, and `count` is how many answers it has had.
         */
        Poll: {
            count?: number;
            id: string;
        };
        Polled: {
            messages: components["schemas"]["FromServer"][];
        };
        /**
         * Present
         * @description The seats whose phones are connected. Where several processes serve, each knows its own: `complete` is false.
         */
        Present: {
            complete: boolean;
            seats: number[];
            watchers: number;
        };
        /**
         * Preview
         * @description `notes` name what is left out or filled in. `digits` are the currency's decimals.
         *
         *     `alike` goes from a new name to one that may be the same person's. A club's .json needs no `proposal`.
         */
        Preview: {
            alike: {
                [key: string]: string;
            };
            bookings: number;
            changes: boolean;
            charged: number;
            closed: number;
            digits: number;
            first: string | null;
            free: number;
            games: number;
            known: number;
            known_bookings: number;
            last: string | null;
            new_people: string[];
            notes: components["schemas"]["Note"][];
            people: components["schemas"]["Figures"][];
            proposal: components["schemas"]["SheetProposal"] | null;
            removed: number;
            rows_without_game: number;
            sample: components["schemas"]["SampleGame"][];
            settings: boolean;
            sheets: string[];
            unused_columns: string[];
            updated: number;
        };
        /**
         * PriceChange
         * @description With no `fines`, the kitty was turned off.
         */
        PriceChange: {
            at: number;
            fines: components["schemas"]["Fines"] | null;
        };
        /**
         * Prices
         * @description What one game costs its loser, and the loser of each half.
         */
        Prices: {
            /** @description In the currency's smallest unit. */
            game: number;
            /** @description In the currency's smallest unit. */
            half: number;
        };
        /**
         * Problem
         * @description `message` is the text `error.<code>`, filled with the facts.
         */
        Problem: {
            code: string;
            facts: Record<string, any>;
            message: string;
        };
        /**
         * Proposal
         * @description `tables` has the sizes of the first round's, and `knock_out` how many players each round of the knock-out has.
         *
         *     `minutes` is the whole tournament's, without any play-off, and an estimate.
         */
        Proposal: {
            game_minutes: number;
            has_halves: boolean;
            knock_out: number[];
            knock_out_minutes: number;
            minutes: number;
            qualifying_minutes: number;
            schedule: components["schemas"]["Schedule"];
            tables: number[];
        };
        /**
         * ProposalWanted
         * @description What is given stands, and the rest is proposed.
         */
        ProposalWanted: {
            advance?: number | null;
            cut?: number | null;
            /**
             * @default tally
             * @enum {unknown}
             */
            dice?: "real" | "tally" | "virtual";
            game?: string;
            games?: number | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            lives?: number | null;
            minutes?: number | null;
            players: number;
            points?: components["schemas"]["Penalties"] | null;
            rounds?: number | null;
            rules?: string | null;
            table_size?: number | null;
        };
        /**
         * ProposedColumn
         * @description `label` is the heading, with the column's number if that is missing or stands twice. No `role` is a doubt.
         */
        ProposedColumn: {
            examples: string[];
            label: string;
            role: ("amount" | "currency" | "date" | "feat" | "first-half" | "game" | "guests" | "id" | "kind" | "loser" | "name" | "night" | "others" | "paid" | "person" | "players" | "reason" | "score" | "second-half" | "sweep" | "table" | "time" | "total" | "unused" | "winner") | null;
        };
        /**
         * ProposedGame
         * @description A value of the game column, and whether its rows count.
         */
        ProposedGame: {
            counts: boolean;
            name: string;
            rows: number;
        };
        /**
         * ProposedMark
         * @description `meaning` is null while it is in doubt, and may be any of `options`.
         */
        ProposedMark: {
            mark: string;
            meaning: ("absent" | "expense" | "fine" | "income" | "lost" | "payment" | "played" | "sum") | null;
            options: ("absent" | "expense" | "fine" | "income" | "lost" | "payment" | "played" | "sum")[];
        };
        ProposedSheet: {
            name: string;
            read: boolean;
        };
        /**
         * QrCode
         * @description A row of modules a string, with 1 for dark, and no border.
         */
        QrCode: {
            rows: string[];
        };
        QrText: {
            text: string;
        };
        /**
         * Ranked
         * @description `points`, `losses`, `halves`, `feats` and `games` are of the rounds before the cut; `all_feats` of all.
         *
         *     `charged` of the points are for rounds that were `missed`. `table` is in the present round, and `lives` are the
         *     knock-out's. `status` is `in` until the last round before the cut is done. `can_come_back` is for someone `dropped`.
         *     `last_round` is the latest that they were drawn for. `id` outlasts a change of name.
         */
        Ranked: {
            all_feats: number;
            can_come_back: boolean;
            charged: number;
            feats: number;
            games: number;
            halves: number;
            id: number;
            last_round: number | null;
            lives: number | null;
            losses: number;
            missed: number;
            name: string;
            place: number;
            points: number;
            /** @enum {unknown} */
            status: "dropped" | "in" | "out" | "through" | "tied" | "winner";
            table: number | null;
        };
        /**
         * ReasonView
         * @description The words are `reason.<code>`, filled with the facts.
         */
        ReasonView: {
            code: string;
            facts: Record<string, any>;
        };
        Refusal: {
            error: components["schemas"]["Problem"];
        };
        RenameOrder: {
            id: string;
            name: string;
            to: string;
        };
        Renaming: {
            name: string;
            to: string;
        };
        /**
         * ResultChange
         * @description What is left out stays. With the `revision` that was seen, it is refused if someone else was quicker.
         */
        ResultChange: {
            halves?: string[] | null;
            loser?: string | null;
            night?: string | null;
            note?: string;
            players?: string[] | null;
            revision?: number | null;
            struck?: boolean | null;
        };
        ResultsPage: {
            more: boolean;
            results: components["schemas"]["ResultView"][];
        };
        /**
         * ResultView
         * @description A game from a table has `at`, the time of its end, and unless it was a tally, a `record`.
         *
         *     `revision` rises with each correction. `deeds` are the imports and merges that touched it.
         */
        ResultView: {
            at: number | null;
            deeds: components["schemas"]["Undoable"][];
            feats: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            game: string | null;
            halves: string[];
            id: number;
            loser: string;
            /** Format: date */
            night: string;
            players: string[];
            record: boolean;
            revision: number;
            /** @enum {unknown} */
            source: "entered" | "imported" | "table";
            struck: boolean;
            trace: components["schemas"]["CorrectionView"][];
        };
        Review: {
            habits: components["schemas"]["Habit"][];
            loser: string | null;
            /** @enum {unknown} */
            method: "equilibrium" | "estimate" | "exact";
            mistakes: components["schemas"]["Mistake"][];
            players: string[];
            points: components["schemas"]["Point"][];
            splits: components["schemas"]["Split"][];
        };
        /**
         * RollOffView
         * @description Every die so far as a player and a face, and who is still in it; the last one left opens.
         */
        RollOffView: {
            contenders: number[];
            throws: [
                number,
                number
            ][];
        };
        /**
         * RoundOrder
         * @description With `round`, the present round as the sender sees it, it is refused if another has been drawn since.
         */
        RoundOrder: {
            id: string;
            round?: number | null;
        };
        /**
         * Rounds
         * @description `number` is the game's, and 0 before the first.
         */
        Rounds: {
            number: number;
            rounds: components["schemas"]["RoundView"][];
        };
        /**
         * RoundView
         * @description A finished round. `score` is as the round left it, before a new half resets that.
         */
        RoundView: {
            loser: number | null;
            number: number;
            reasons: components["schemas"]["ReasonView"][];
            score: components["schemas"]["ScoreView"];
            turns: components["schemas"]["TurnView"][];
            winner: number | null;
        };
        RuleInfo: {
            default: string;
            name: string;
            values: string[];
        };
        SampleGame: {
            loser: string;
            /** Format: date */
            night: string;
            players: string[];
        };
        /**
         * Schedule
         * @description `games` are a table's in one round, and `minutes` a round's on the clock. `cut` players go on, with `lives`.
         *
         *     With no `rounds`, everyone is in the knock-out, whatever the cut. `advance` players go on from each of its tables
         *     but the last; if that is null, as many as fit one table together.
         */
        Schedule: {
            advance: number | null;
            cut: number;
            games: number;
            lives: number;
            minutes: number;
            points: components["schemas"]["Penalties"];
            rounds: number;
            table_size: number;
        };
        /**
         * ScoreView
         * @description The score in the form that all games share; `/api/games` says how each mark looks.
         *
         *     `marks` has the count by player of each mark that anyone holds, and `out_of` the length of each track in play.
         *     `stage` is the part of the game, worded as `page.stage.<stage>`. `stack` is what is left of a pile.
         */
        ScoreView: {
            marks?: {
                [key: string]: number[];
            };
            out_of?: {
                [key: string]: number;
            };
            stack?: number | null;
            stage?: string | null;
        };
        SeasonView: {
            /** Format: date */
            first: string;
            /** Format: date */
            last: string;
            name: string;
        };
        Seated: {
            key: string;
            seat: number;
        };
        /**
         * SeatView
         * @description `idle`: the timer made this seat's last move. `house`: it plays for the house.
         *
         *     A seat that was renamed at a club's table is still the club's `person` of that name.
         */
        SeatView: {
            bot?: ("best" | "easy" | "regular") | null;
            host?: boolean;
            house?: boolean;
            idle?: boolean;
            left?: boolean;
            may_host?: boolean;
            name: string;
            person?: string | null;
            seat: number;
            sitting_out?: boolean;
            stand_in?: boolean;
            unclaimed?: boolean;
        };
        SeenGame: {
            feats?: {
                [key: string]: number;
            };
            halves?: string[];
            loser: string;
        };
        /**
         * ServerInfo
         * @description `url` is for links to other phones, null if the one that you used will do. `legal`: there is a page /legal.
         */
        ServerInfo: {
            legal?: boolean;
            url: string | null;
        };
        /**
         * SettingsChange
         * @description What is left out stays, but a new `game` or `rules` starts from that preset; `house` replaces the house rules.
         */
        SettingsChange: {
            coach?: boolean | null;
            dice?: ("real" | "tally" | "virtual") | null;
            game?: string | null;
            house?: {
                [key: string]: string | number | boolean;
            } | null;
            locked?: boolean | null;
            loser_opens?: boolean | null;
            per_head?: boolean | null;
            rules?: string | null;
            stake?: string | null;
            timer?: number | null;
            together?: boolean | null;
        };
        /**
         * SheetProposal
         * @description `people` goes from a name as it is written to the one that it is read as, where the two differ.
         *
         *     `choices` are those that count: the given ones, and what the club remembers of a sheet like this.
         *     `encodings` has, for a text file that is not Unicode, the names that each encoding gives.
         */
        SheetProposal: {
            /**
             * @default {
             *       "encoding": null,
             *       "sheets": null,
             *       "headings": null,
             *       "columns": {},
             *       "marks": {},
             *       "numbers": null,
             *       "totals": null,
             *       "unit": null,
             *       "dates": null,
             *       "year": null,
             *       "date": null,
             *       "games": null,
             *       "people": {},
             *       "struck": null,
             *       "skip": [],
             *       "count": [],
             *       "earlier": null
             *     }
             */
            choices: components["schemas"]["Choices"];
            columns: components["schemas"]["ProposedColumn"][];
            encoding: string | null;
            encodings: {
                [key: string]: string[];
            };
            excerpts: components["schemas"]["Excerpt"][];
            games: components["schemas"]["ProposedGame"][];
            has_numbers: boolean;
            marks: components["schemas"]["ProposedMark"][];
            numbers: ("fines" | "highest" | "losses" | "lowest" | "payments" | "played") | null;
            people: {
                [key: string]: string;
            };
            sheets: components["schemas"]["ProposedSheet"][];
        };
        /**
         * Split
         * @description Why a player ended where they did: `seat + luck + own + others == result`. More is worse.
         */
        Split: {
            called_turns: number;
            decisions: number;
            luck: number;
            others: number;
            own: number;
            player: string;
            result: number;
            seat: number;
        };
        /**
         * Stamp
         * @description Orders a fact's versions, and is the same in every club. `by` is the origin of the club that corrected it.
         */
        Stamp: [
            number,
            number,
            string
        ];
        /**
         * Standing
         * @description One person's line. `spared`, `luck` and `skill` are in losses, and above zero is good.
         *
         *     `streak` is the run that is still going: games without a loss, or below zero, losses. `sweeps` are games in
         *     which they lost both halves, and `points` are the club's penalties for lost halves and games.
         */
        Standing: {
            expected: number;
            feats: {
                [key: string]: number;
            };
            games: number;
            halves_lost: number;
            longest_losing: number;
            longest_safe: number;
            losses: number;
            luck: number | null;
            name: string;
            nights: number;
            points: number;
            rank: number;
            regular: boolean;
            reviewed: number;
            skill: number | null;
            spared: number;
            streak: number;
            sweeps: number;
        };
        /**
         * Standings
         * @description `unreviewed` games still wait for their luck and skill; `estimate` says that some of those are estimates.
         */
        Standings: {
            chart: components["schemas"]["Chart"];
            estimate: boolean;
            games: number;
            nights: number;
            people: components["schemas"]["Standing"][];
            /** @enum {unknown} */
            ranking: "losses" | "points" | "spared";
            unreviewed: number;
        };
        Statement: {
            lines: components["schemas"]["KittyLine"][];
            more: boolean;
        };
        /**
         * StepView
         * @description The last move. `dice` are all those on the table after it, `thrown` those that came out of the cup.
         */
        StepView: {
            by?: string | null;
            dice: number[];
            ends_round?: boolean;
            ends_turn?: boolean;
            kept: number[];
            move: string;
            player: number;
            roll_off?: boolean;
            thrown: number[];
            throws: number;
        };
        /**
         * SwapOrder
         * @description Two `games` of a table's card change places, in the present round unless another is given.
         */
        SwapOrder: {
            games: [
                number,
                number
            ];
            id: string;
            round?: number | null;
            table: number;
        };
        Tab: {
            extras?: components["schemas"]["TabExtra"][];
            games: components["schemas"]["TabGame"][];
            house_owes?: number;
            people: components["schemas"]["TabLine"][];
        };
        TabExtra: {
            at: number;
            bought: boolean;
            buys_for: number;
            house?: boolean;
            name: string;
            number: number;
            per_head?: boolean;
            reason: string;
            stake: string;
            struck: boolean;
        };
        /**
         * TabGame
         * @description `loser` is null for an abandoned game. One that is `struck` counts for nobody; `house`: the house buys it.
         */
        TabGame: {
            at: number;
            bought: boolean;
            /** @enum {unknown} */
            dice: "real" | "tally" | "virtual";
            game: string;
            house?: boolean;
            loser: string | null;
            number: number;
            per_head?: boolean;
            players: string[];
            rules: string;
            stake: string;
            struck: boolean;
        };
        TableDeleted: {
            code: string;
        };
        /**
         * TableFine
         * @description For a `seat`, or each of `seats`. `reason` is a name in the club's list. Sent again, it is booked once.
         */
        TableFine: {
            id: string;
            reason: string;
            seat?: number | null;
            seats?: number[];
        };
        /**
         * TableFines
         * @description `list` is empty where no fines can be booked. `booked` are those of this table, newest first.
         */
        TableFines: {
            booked: components["schemas"]["BookingView"][];
            currency: string | null;
            digits: number;
            list: {
                [key: string]: number;
            };
        };
        TableOpened: {
            code: string;
            key: string;
        };
        /**
         * Settings
         * @description `house` holds every house rule's value. An empty `stake` is a round, and a `timer` of 0 is off.
         *
         *     With `per_head`, the loser owes the stake once for each player.
         */
        TableSettings: {
            coach: boolean;
            /**
             * @default virtual
             * @enum {unknown}
             */
            dice: "real" | "tally" | "virtual";
            game: string;
            house: {
                [key: string]: string;
            };
            locked: boolean;
            loser_opens: boolean;
            per_head: boolean;
            rules: string;
            stake: string;
            timer: number;
            together: boolean;
        };
        /**
         * TabLine
         * @description `owes` counts extra rounds too, and none that is the house's.
         */
        TabLine: {
            games: number;
            losses: number;
            name: string;
            owes: number;
        };
        /**
         * TallyView
         * @description A game of which only results are entered. `halves` has who lost the first and the second, so far.
         *
         *     `feat` is what a `feat` entry counts as, if the game has one.
         */
        TallyView: {
            entries: components["schemas"]["EntryView"][];
            feat: string | null;
            halves: number[];
        };
        TicketIssued: {
            ticket: string;
            until: number;
        };
        TicketWanted: {
            seat: number;
        };
        /**
         * TournamentChange
         * @description What is left out stays. It holds from the next draw on, but `points` hold for all rounds.
         */
        TournamentChange: {
            advance?: number | null;
            cut?: number | null;
            games?: number | null;
            lives?: number | null;
            minutes?: number | null;
            name?: string | null;
            points?: components["schemas"]["Penalties"] | null;
            rounds?: number | null;
            table_size?: number | null;
        };
        TournamentDeleted: {
            tables: number;
        };
        /**
         * TournamentKeys
         * @description `key` is the organiser's. With `look_key`, nothing can be changed.
         */
        TournamentKeys: {
            id: string;
            key: string;
            look_key: string;
        };
        /**
         * TournamentRound
         * @description `repeats` counts the pairs at its tables who have met before.
         */
        TournamentRound: {
            repeats: number;
            round: number;
            /** @enum {unknown} */
            stage: "knock-out" | "play-off" | "qualifying";
            tables: components["schemas"]["TournamentTable"][];
        };
        /**
         * TournamentTable
         * @description It plays `to_play` games; or, where that is null, until `stay` of its players have `lives` left.
         *
         *     `next_game` is the slot to fill next, such as one just struck, also after the round; null once the card is full.
         *     It goes on without those who `dropped` out while it played. Only the organiser gets the `code` and the host's `key`.
         */
        TournamentTable: {
            code?: string;
            done: boolean;
            dropped: string[];
            games: components["schemas"]["CardGame"][];
            key?: string;
            lives: {
                [key: string]: number;
            };
            next_game: number | null;
            number: number;
            players: string[];
            stay: number | null;
            to_play: number | null;
        };
        /**
         * TournamentView
         * @description `round` is 0 before the first draw, and `stages` has the stage of each round so far.
         *
         *     Times are the server's, in seconds since 1970. `ended`: the present round's tables take no more moves.
         *     `next` is what a draw would bring as things stand, and `can_draw` whether there can be one now.
         *     `can_arrive`: a newcomer would still get a round to play. `has_halves`: the game is played in halves.
         *     `feat` is what a feat is in this game, worded as `club.feat.<feat>`.
         */
        TournamentView: {
            can_arrive: boolean;
            can_draw: boolean;
            corrections: components["schemas"]["CardCorrection"][];
            drawn_at: number | null;
            ended: boolean;
            ends_at: number | null;
            feat: string | null;
            feat_prize: components["schemas"]["FeatPrize"] | null;
            has_halves: boolean;
            id: string;
            look_key: string;
            name: string;
            next: ("knock-out" | "play-off" | "qualifying") | null;
            now: number;
            ranking: components["schemas"]["Ranked"][];
            repeats: number;
            /** @enum {unknown} */
            role: "look" | "organiser";
            round: number;
            schedule: components["schemas"]["Schedule"];
            seed: string;
            settings: components["schemas"]["TableSettings"];
            stage: ("knock-out" | "play-off" | "qualifying") | null;
            stages: ("knock-out" | "play-off" | "qualifying")[];
            tables: components["schemas"]["TournamentTable"][];
            version: number;
            winner: string | null;
        };
        /**
         * TurnView
         * @description A finished turn. While `covered`, `dice` are the kept ones and there is no hand; a call has no dice.
         *
         *     A `feat` is a hand that the table cheers, such as Schock aus.
         */
        TurnView: {
            covered?: boolean;
            dice: number[];
            feat?: boolean;
            hand: string | null;
            player: number;
            throws: number;
        };
        /**
         * Undoable
         * @description An import has its `file`, and a merge the `name` that went `into` another.
         *
         *     `undone` is when it was taken back, or `replaced_by` a later import. Those that release 1.0.0 stored have no `at`.
         */
        Undoable: {
            at: number | null;
            bookings: number;
            file: string;
            games: number;
            id: number;
            into: string;
            /** @enum {unknown} */
            kind: "import" | "merge";
            name: string;
            replaced_by: number | null;
            undone: number | null;
        };
        /**
         * View
         * @description `commitment` is to the seed of the game under way, or else of the next.
         *
         *     `club`: its games count in a club. `cut_off`: they did, until the club made new links.
         *     `extra` is the latest extra round, as it was put on the tab.
         *     `no_roll_off`, between games: the rules of the next have none, so its first player opens unless one is named.
         */
        View: {
            claim: components["schemas"]["ClaimView"] | null;
            club: boolean;
            code: string;
            commitment: string | null;
            cut_off: boolean;
            extra?: components["schemas"]["Extra"] | null;
            game: components["schemas"]["GameView"] | null;
            legal: string[];
            loser: string | null;
            no_roll_off?: boolean;
            over: boolean;
            players: string[];
            seats: components["schemas"]["SeatView"][];
            settings: components["schemas"]["TableSettings"];
            sleeps_at: number;
            to_move: string | null;
            tournament?: components["schemas"]["FixtureView"] | null;
            version: number;
        };
        Why: {
            /** @enum {unknown} */
            code: "ends-half" | "equal" | "gets-safe" | "hands-on" | "loses-round" | "others-take" | "overall" | "takes-fewer" | "voids-round" | "wins-round";
            facts: components["schemas"]["Comparison"];
        };
        /**
         * You
         * @description What this key holds. `now` is the server's clock; after `patience` seconds anyone may call a stand-in.
         *
         *     A key that was `replaced` can take its place back.
         */
        You: {
            host: boolean;
            now: number;
            patience: number;
            replaced?: boolean;
            seats: number[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Account = components['schemas']['Account'];
export type Accounts = components['schemas']['Accounts'];
export type Archive = components['schemas']['Archive'];
export type ArchivedBooking = components['schemas']['ArchivedBooking'];
export type ArchivedNight = components['schemas']['ArchivedNight'];
export type ArchivedResult = components['schemas']['ArchivedResult'];
export type Attendance = components['schemas']['Attendance'];
export type BookingChange = components['schemas']['BookingChange'];
export type BookingView = components['schemas']['BookingView'];
export type CallView = components['schemas']['CallView'];
export type CardCorrection = components['schemas']['CardCorrection'];
export type CardGame = components['schemas']['CardGame'];
export type Chart = components['schemas']['Chart'];
export type Choices = components['schemas']['Choices'];
export type Claimed = components['schemas']['Claimed'];
export type ClaimView = components['schemas']['ClaimView'];
export type ClaimWanted = components['schemas']['ClaimWanted'];
export type ClockOrder = components['schemas']['ClockOrder'];
export type ClubKeys = components['schemas']['ClubKeys'];
export type ClubSettings = components['schemas']['ClubSettings'];
export type ClubTable = components['schemas']['ClubTable'];
export type ClubUpdate = components['schemas']['ClubUpdate'];
export type ClubView = components['schemas']['ClubView'];
export type Command = components['schemas']['Command'];
export type Comparison = components['schemas']['Comparison'];
export type CopyWanted = components['schemas']['CopyWanted'];
export type CorrectionView = components['schemas']['CorrectionView'];
export type Deleted = components['schemas']['Deleted'];
export type EntryView = components['schemas']['EntryView'];
export type Excerpt = components['schemas']['Excerpt'];
export type ExcerptRow = components['schemas']['ExcerptRow'];
export type Excuse = components['schemas']['Excuse'];
export type Extra = components['schemas']['Extra'];
export type Faces = components['schemas']['Faces'];
export type FeatPrize = components['schemas']['FeatPrize'];
export type FigureInfo = components['schemas']['FigureInfo'];
export type Figures = components['schemas']['Figures'];
export type Fines = components['schemas']['Fines'];
export type FinesChange = components['schemas']['FinesChange'];
export type FixtureView = components['schemas']['FixtureView'];
export type FromServer = components['schemas']['FromServer'];
export type GameInfo = components['schemas']['GameInfo'];
export type GameOrder = components['schemas']['GameOrder'];
export type Games = components['schemas']['Games'];
export type GamesTaken = components['schemas']['GamesTaken'];
export type GameView = components['schemas']['GameView'];
export type Habit = components['schemas']['Habit'];
export type Habits = components['schemas']['Habits'];
export type HandInfo = components['schemas']['HandInfo'];
export type HandNotation = components['schemas']['HandNotation'];
export type Hands = components['schemas']['Hands'];
export type Health = components['schemas']['Health'];
export type Hello = components['schemas']['Hello'];
export type History = components['schemas']['History'];
export type Joining = components['schemas']['Joining'];
export type KittyLine = components['schemas']['KittyLine'];
export type Label = components['schemas']['Label'];
export type Line = components['schemas']['Line'];
export type Listing = components['schemas']['Listing'];
export type LiveOdds = components['schemas']['LiveOdds'];
export type Look = components['schemas']['Look'];
export type MarkInfo = components['schemas']['MarkInfo'];
export type Merging = components['schemas']['Merging'];
export type Mistake = components['schemas']['Mistake'];
export type MoveOdds = components['schemas']['MoveOdds'];
export type NewBooking = components['schemas']['NewBooking'];
export type NewClub = components['schemas']['NewClub'];
export type NewLinks = components['schemas']['NewLinks'];
export type NewResult = components['schemas']['NewResult'];
export type NewTable = components['schemas']['NewTable'];
export type NewTournament = components['schemas']['NewTournament'];
export type NextSeat = components['schemas']['NextSeat'];
export type Notations = components['schemas']['Notations'];
export type Note = components['schemas']['Note'];
export type Onward = components['schemas']['Onward'];
export type Opening = components['schemas']['Opening'];
export type Openings = components['schemas']['Openings'];
export type OpenTable = components['schemas']['OpenTable'];
export type OpenTurn = components['schemas']['OpenTurn'];
export type OutcomeView = components['schemas']['OutcomeView'];
export type Penalties = components['schemas']['Penalties'];
export type PersonView = components['schemas']['PersonView'];
export type Ping = components['schemas']['Ping'];
export type PlayerOrder = components['schemas']['PlayerOrder'];
export type Point = components['schemas']['Point'];
export type Points = components['schemas']['Points'];
export type Poll = components['schemas']['Poll'];
export type Polled = components['schemas']['Polled'];
export type Present = components['schemas']['Present'];
export type Preview = components['schemas']['Preview'];
export type PriceChange = components['schemas']['PriceChange'];
export type Prices = components['schemas']['Prices'];
export type Problem = components['schemas']['Problem'];
export type Proposal = components['schemas']['Proposal'];
export type ProposalWanted = components['schemas']['ProposalWanted'];
export type ProposedColumn = components['schemas']['ProposedColumn'];
export type ProposedGame = components['schemas']['ProposedGame'];
export type ProposedMark = components['schemas']['ProposedMark'];
export type ProposedSheet = components['schemas']['ProposedSheet'];
export type QrCode = components['schemas']['QrCode'];
export type QrText = components['schemas']['QrText'];
export type Ranked = components['schemas']['Ranked'];
export type ReasonView = components['schemas']['ReasonView'];
export type Refusal = components['schemas']['Refusal'];
export type RenameOrder = components['schemas']['RenameOrder'];
export type Renaming = components['schemas']['Renaming'];
export type ResultChange = components['schemas']['ResultChange'];
export type ResultsPage = components['schemas']['ResultsPage'];
export type ResultView = components['schemas']['ResultView'];
export type Review = components['schemas']['Review'];
export type RollOffView = components['schemas']['RollOffView'];
export type RoundOrder = components['schemas']['RoundOrder'];
export type Rounds = components['schemas']['Rounds'];
export type RoundView = components['schemas']['RoundView'];
export type RuleInfo = components['schemas']['RuleInfo'];
export type SampleGame = components['schemas']['SampleGame'];
export type Schedule = components['schemas']['Schedule'];
export type ScoreView = components['schemas']['ScoreView'];
export type SeasonView = components['schemas']['SeasonView'];
export type Seated = components['schemas']['Seated'];
export type SeatView = components['schemas']['SeatView'];
export type SeenGame = components['schemas']['SeenGame'];
export type ServerInfo = components['schemas']['ServerInfo'];
export type SettingsChange = components['schemas']['SettingsChange'];
export type SheetProposal = components['schemas']['SheetProposal'];
export type Split = components['schemas']['Split'];
export type Stamp = components['schemas']['Stamp'];
export type Standing = components['schemas']['Standing'];
export type Standings = components['schemas']['Standings'];
export type Statement = components['schemas']['Statement'];
export type StepView = components['schemas']['StepView'];
export type SwapOrder = components['schemas']['SwapOrder'];
export type Tab = components['schemas']['Tab'];
export type TabExtra = components['schemas']['TabExtra'];
export type TabGame = components['schemas']['TabGame'];
export type TableDeleted = components['schemas']['TableDeleted'];
export type TableFine = components['schemas']['TableFine'];
export type TableFines = components['schemas']['TableFines'];
export type TableOpened = components['schemas']['TableOpened'];
export type TableSettings = components['schemas']['TableSettings'];
export type TabLine = components['schemas']['TabLine'];
export type TallyView = components['schemas']['TallyView'];
export type TicketIssued = components['schemas']['TicketIssued'];
export type TicketWanted = components['schemas']['TicketWanted'];
export type TournamentChange = components['schemas']['TournamentChange'];
export type TournamentDeleted = components['schemas']['TournamentDeleted'];
export type TournamentKeys = components['schemas']['TournamentKeys'];
export type TournamentRound = components['schemas']['TournamentRound'];
export type TournamentTable = components['schemas']['TournamentTable'];
export type TournamentView = components['schemas']['TournamentView'];
export type TurnView = components['schemas']['TurnView'];
export type Undoable = components['schemas']['Undoable'];
export type View = components['schemas']['View'];
export type Why = components['schemas']['Why'];
export type You = components['schemas']['You'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
