-- Every setting of every model. Change one with `netflix-sql set`.
-- @column setting: The setting's name: a column of the model's settings table.
-- @column value: Its value now.
-- @column standard: Its default.
-- @column description: What it does.
CREATE VIEW settings AS
${parts}
