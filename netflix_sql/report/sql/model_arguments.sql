-- What to give --model for each scored model and ranker: its name, or the user's file or folder.
SELECT if(count(model_files.step) = 1, any_value(model_files.file_name), models.model) AS argument
FROM models
LEFT JOIN model_files ON models.model = model_files.model
WHERE
    models.model IN (SELECT scores.model FROM scores)
    OR 'rank_' || models.model IN (SELECT build_steps.step FROM build_steps)
GROUP BY models.model, models.rung
ORDER BY models.rung, models.model
