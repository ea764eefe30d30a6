-- The predictions of every model that was scored, current or not. Read `predictions`.
CREATE VIEW _all_predictions AS
${parts}
