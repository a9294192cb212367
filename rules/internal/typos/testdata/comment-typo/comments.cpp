// Seperate the uses, and recieve each once. // want comment-typo nit summary suggestion "`Separate, receive`"
int occured = 0; /* The colour is
                    definately grey. */ // want comment-typo suggestion

// Set occured if `seperate` or "recieve" is in https://example.org/recieve.
// recieve_all and DoRecieve are names.
const char *Text = "// definately a string";
int x; // expected-error {{cannot recieve this}}
