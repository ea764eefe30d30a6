-- Forget the scores whose predictions are gone, or whose data or settings have changed.
DELETE FROM model_scores
WHERE
    model || '_predictions' NOT IN (SELECT build_steps.step FROM build_steps)
    OR NOT list_has_all($stamp, inputs)
