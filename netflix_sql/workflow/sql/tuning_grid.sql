-- The latest search of one model's settings, best first. One row per combination.
SELECT
    list_aggregate(
        list_transform(
            map_entries(settings),
            lambda entry: replace(entry['key'], model || '.', '') || '=' || entry['value']
        ),
        'string_agg', ' '
    ) AS settings,
    ${measure}
FROM ${table}
WHERE model = $model
ORDER BY rmse, trial
