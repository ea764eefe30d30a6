-- Whether a file was loaded: it has that name, and lies in that folder or, if moved, has that size.
SELECT count(*) > 0 AS was_loaded
FROM _loaded_files
WHERE
    (lower(file_name) = lower($name) AND coalesce(folder_hash = $folder OR bytes = $bytes, TRUE))
    OR (
        bytes IS NULL
        AND $name BETWEEN split_part(file_name, ' to ', 1) AND split_part(file_name, ' to ', 2)
    )
