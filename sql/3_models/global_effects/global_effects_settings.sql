-- The settings of global_effects. One row.
-- @column shrinkage_scale: Multiplies the shrinkage that the data suggests for each slope.
-- @column day_shrinkage: A day's effect is halved when it rests on this many ratings.
-- @try shrinkage_scale: 0.25, 0.5, 1, 2
-- @try day_shrinkage: 5, 10, 20, 40
CREATE TABLE global_effects_settings (
    shrinkage_scale DOUBLE NOT NULL DEFAULT 1 CHECK (shrinkage_scale BETWEEN 0 AND 1e6),
    day_shrinkage DOUBLE NOT NULL DEFAULT 10 CHECK (day_shrinkage BETWEEN 0 AND 1e6)
)
