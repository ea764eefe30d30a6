SELECT concat(count(*), ':', bit_xor(hash(hash(*COLUMNS(*))))) AS checksum
FROM ${table}
