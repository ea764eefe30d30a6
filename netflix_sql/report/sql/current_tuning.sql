-- The searches that were made on today's data, with the other settings as they are today.
SELECT
    tuning.model,
    tuning.settings,
    tuning.rmse
FROM tuning
WHERE list_has_all($stamp, tuning.inputs)
ORDER BY tuning.model, tuning.trial
