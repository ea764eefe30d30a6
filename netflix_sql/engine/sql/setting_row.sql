SELECT
    ${model_name} AS model,
    ${setting_name} AS setting,
    ${column_name}::VARCHAR AS value,
    ${standard}::VARCHAR AS standard,
    ${note} AS description
FROM ${table}
