-- True if a step is current, and otherwise an error. It keeps a macro from answering in a
-- plain client after the data or a setting has been edited.

-- The steps that were made from the data and the settings as they are now. One row each.
-- @shareable
CREATE VIEW _current_steps AS
SELECT build_steps.step
FROM build_steps
CROSS JOIN _current_inputs
WHERE list_has_all(_current_inputs.inputs, build_steps.inputs);

CREATE MACRO _is_current(wanted) AS
(
    SELECT
        CASE
            WHEN count(*) > 0 THEN TRUE
            ELSE error(wanted || ' is stale: its data or settings have changed. Build again.')
        END
    FROM _current_steps
    WHERE step = wanted
)
