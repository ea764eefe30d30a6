-- The settings of blend. One row.
-- @column ridge: Pulls every weight toward 0, which leaves the prediction of factors. It counts
--     as this many ratings.
-- @column time_shrinkage: A recent residual is halved when it rests on this many ratings.
-- @try ridge: 1, 5, 25
CREATE TABLE blend_settings (
    ridge DOUBLE NOT NULL DEFAULT 5 CHECK (ridge BETWEEN 0.01 AND 1e9),
    time_shrinkage DOUBLE NOT NULL DEFAULT 5 CHECK (time_shrinkage BETWEEN 0.01 AND 1e6)
)
