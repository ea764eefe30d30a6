-- How many variables with_effects defines for each side. One row.
-- @shareable
-- @column count: The number of variables.
CREATE TABLE _effect_variables AS
SELECT 6 AS count
