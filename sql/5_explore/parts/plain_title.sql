-- A title as people search for it: no capitals, accents, punctuation, year or leading article.
-- "Matrix, The (1999)" and "the matrix" both give "matrix".
CREATE MACRO _plain_title(title) AS
(
    trim(regexp_replace(
        regexp_replace(
            replace(replace(lower(strip_accents(trim(title))), '&', ' and '), '''', ''),
            '^(the|an?) |(, (the|an?))?( ?\(\d{4}\))?$|, (the|an?) \(', ' ', 'g'
        ),
        '[^\pL\pN]+', ' ', 'g'
    ))
)
