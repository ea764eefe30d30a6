-- The tables in which a database keeps track of itself. glossary.sql describes them.
CREATE TABLE netflix_sql (
    format_version INTEGER NOT NULL,
    files_fingerprint VARCHAR,
    load_arguments VARCHAR,
    edited VARCHAR[],
    checked_at BIGINT
);
INSERT INTO netflix_sql (format_version, edited) VALUES (${version}, []);

CREATE TABLE data_checksums (input VARCHAR NOT NULL, value VARCHAR NOT NULL);

CREATE TABLE build_steps (
    step VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    inputs VARCHAR[] NOT NULL,
    seconds DOUBLE NOT NULL,
    sql VARCHAR NOT NULL,
    checksum VARCHAR
);

CREATE TABLE models (
    model VARCHAR NOT NULL,
    rung INTEGER NOT NULL,
    title VARCHAR NOT NULL,
    method VARCHAR NOT NULL
);

CREATE TABLE model_files (
    model VARCHAR NOT NULL,
    step VARCHAR NOT NULL,
    file_name VARCHAR NOT NULL,
    sql VARCHAR NOT NULL
);

CREATE TABLE model_scores (
    model VARCHAR NOT NULL,
    rmse DOUBLE NOT NULL,
    mae DOUBLE NOT NULL,
    n BIGINT NOT NULL,
    rmse_low DOUBLE,
    rmse_high DOUBLE,
    inputs VARCHAR[] NOT NULL
);

CREATE TABLE tuning (
    model VARCHAR NOT NULL,
    trial INTEGER NOT NULL,
    settings MAP (VARCHAR, VARCHAR) NOT NULL,
    rmse DOUBLE NOT NULL,
    inputs VARCHAR[] NOT NULL
);

CREATE TABLE IF NOT EXISTS outside_tables (name VARCHAR);

CREATE TABLE _loaded_files (file_name VARCHAR, folder_hash VARCHAR, bytes BIGINT);
