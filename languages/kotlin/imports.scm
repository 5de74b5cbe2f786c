(import (qualified_identifier) @path (identifier)? @alias) @import
(import "*") @import @is.wildcard
