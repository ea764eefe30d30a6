-- Put rows, given as JSON, into build_steps, in place of any of the same names.
SET VARIABLE noted = from_json(
    ${rows},
    '[{"step": "TEXT", "kind": "TEXT", "fingerprint": "TEXT", "inputs": "TEXT[]",
       "seconds": "DOUBLE", "sql": "TEXT", "checksum": "TEXT"}]'
);

DELETE FROM build_steps
WHERE step IN (SELECT unnest(getvariable('noted')).step);

INSERT INTO build_steps SELECT unnest(getvariable('noted'), max_depth := 2)
