CREATE TABLE meta (key VARCHAR NOT NULL, value VARCHAR NOT NULL);
INSERT INTO meta VALUES ('application', 'boardodds'), ('schema_version', '1');

CREATE TABLE runs (
    run_id INTEGER NOT NULL,
    label VARCHAR NOT NULL,
    game_file VARCHAR NOT NULL,  -- the whole file, with its patches applied
    seed BIGINT NOT NULL,
    kind VARCHAR NOT NULL,       -- race, endless or tournament
    game_name VARCHAR NOT NULL,
    source VARCHAR NOT NULL,     -- the path or shipped name that was loaded
    variants VARCHAR NOT NULL,   -- JSON, as are settings, options and result
    settings VARCHAR NOT NULL,
    options VARCHAR NOT NULL,    -- the arguments that repeat the run on game_file
    players INTEGER NOT NULL,
    games BIGINT,
    rolls BIGINT,
    logged_games BIGINT,
    logged_rolls BIGINT,
    unfinished BIGINT,
    result VARCHAR NOT NULL,
    version VARCHAR NOT NULL,
    created TIMESTAMP NOT NULL   -- UTC
);

CREATE TABLE games (
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    rounds INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    rolls BIGINT NOT NULL,
    winner INTEGER,
    outcome VARCHAR NOT NULL     -- finished, no winner, stuck or cut off
);

CREATE TABLE turns (
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    place VARCHAR NOT NULL,
    finished BOOLEAN NOT NULL,
    square INTEGER NOT NULL,
    cash BIGINT                  -- in a tournament
);

CREATE TABLE rolls (
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    roll INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    throw BIGINT NOT NULL,
    place VARCHAR NOT NULL,
    square INTEGER NOT NULL
);

-- The rest are filled by tournaments.

CREATE TABLE standings (         -- each player when play stops
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    seat INTEGER NOT NULL,
    strategy VARCHAR NOT NULL,
    cash BIGINT NOT NULL,
    worth BIGINT NOT NULL,
    deeds INTEGER NOT NULL,
    houses INTEGER NOT NULL,
    hotels INTEGER NOT NULL,
    out_round INTEGER            -- when it went bankrupt
);

CREATE TABLE holdings (          -- whole groups at the first bankruptcy, or when the game was cut off
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    group_name VARCHAR NOT NULL,
    seat INTEGER NOT NULL
);

CREATE TABLE ledger (
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    entry BIGINT NOT NULL,
    round INTEGER NOT NULL,
    event VARCHAR NOT NULL,
    giver VARCHAR,               -- a seat's number, bank or pot
    taker VARCHAR,
    amount BIGINT NOT NULL,
    square INTEGER,
    card VARCHAR
);

CREATE TABLE traded_games AS FROM games;  -- the same games, with the trade made first
