-- The small tables that a load leaves beside train and movies.

-- What the files set aside for testing. One row per line of the probe, and per future rating.
CREATE TABLE given_pairs (
    user_id ${user_type},
    movie_id ${movie_type},
    source VARCHAR,
    position INTEGER
);

-- One row per count. The lines read are the ratings kept, repeated and in both past and future,
-- plus the blank lines, the headers and the further lines of quoted fields.
CREATE TABLE load_summary (position INTEGER, item VARCHAR, quantity BIGINT);

-- One row per group of files that have the same role and layout.
CREATE TABLE load_files (file_name VARCHAR, layout VARCHAR, role VARCHAR, files INTEGER);
