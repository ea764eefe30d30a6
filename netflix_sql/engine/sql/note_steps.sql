-- Add rows, given as JSON, to build_steps.
INSERT INTO build_steps
SELECT
    unnest(from_json(
        $rows,
        '[{"step": "TEXT", "kind": "TEXT", "fingerprint": "TEXT", "inputs": "TEXT[]",
           "seconds": "DOUBLE", "sql": "TEXT", "checksum": "TEXT"}]'
    ), max_depth := 2)
