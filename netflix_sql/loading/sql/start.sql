-- The tables that a load fills as it goes.

-- One row per pair whose rating is the average of several. Ids are text, whatever the ratings' are.
CREATE TABLE _averaged_ratings (user_id VARCHAR, movie_id VARCHAR, rating DOUBLE, parts DOUBLE[]);

CREATE TEMP TABLE taken (
    role VARCHAR, name VARCHAR, layout VARCHAR, lines BIGINT, headers BIGINT, continued BIGINT
);

CREATE TEMP TABLE counts (item VARCHAR, quantity BIGINT);
