-- How much time the models may spend on large data. One row.
-- @column thorough: Lifts the shortcuts that are taken on large data. --thorough sets it.
CREATE TABLE effort_settings (
    thorough BOOLEAN NOT NULL DEFAULT FALSE
)
