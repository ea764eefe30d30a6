-- Finish a split: list the targets, and note the rule.
DROP TABLE held_out;

DELETE FROM targets;
INSERT INTO targets SELECT * EXCLUDE (rating) FROM answers;

DELETE FROM split;
INSERT INTO split VALUES ($description, $command)
