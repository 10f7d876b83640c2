-- Schema 2 adds two tables, and changes none.

UPDATE meta SET value = '2' WHERE key = 'schema_version';

CREATE TABLE scores (            -- each seat of a game that ended, under `score`, `lose` or `ends`
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    seat INTEGER NOT NULL,
    win DOUBLE NOT NULL,         -- its share of the win
    is_out BOOLEAN NOT NULL,
    score BIGINT
);

CREATE TABLE counters (          -- when play stops
    run_id INTEGER NOT NULL,
    game BIGINT NOT NULL,
    seat INTEGER,                -- null for a counter that the table shares
    counter VARCHAR NOT NULL,
    value BIGINT NOT NULL
);
