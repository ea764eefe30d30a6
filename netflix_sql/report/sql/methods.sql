-- The method of each scored model and ranker, the report's own first, and the settings it reads.
SELECT
    models.model,
    models.title,
    models.method,
    (
        SELECT
            string_agg(
                if(settings.model = models.model, '', settings.model || '.')
                || settings.setting || ' = ' || settings.value
                || if(settings.value = '0' AND settings.standard = '0', ' (automatic)', ''),
                ', ' ORDER BY settings.model != models.model, settings.model, settings.setting
            )
        FROM settings
        WHERE list_contains(
            build_steps.inputs, settings.model || '.' || settings.setting || '=' || settings.value
        )
    ) AS settings
FROM models
INNER JOIN build_steps
    ON build_steps.step IN (models.model || '_predictions', 'rank_' || models.model)
WHERE
    models.model IN (SELECT scores.model FROM scores)
    OR build_steps.step = 'rank_' || models.model
ORDER BY models.model != $first, models.rung, models.model
