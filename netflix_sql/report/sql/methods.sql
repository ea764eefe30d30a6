-- Each scored model's method, and the settings that reached its score. Its own come first.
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
            model_scores.inputs, settings.model || '.' || settings.setting || '=' || settings.value
        )
    ) AS settings
FROM models
INNER JOIN model_scores ON models.model = model_scores.model
WHERE models.model IN (SELECT scores.model FROM scores)
ORDER BY models.rung, models.model
