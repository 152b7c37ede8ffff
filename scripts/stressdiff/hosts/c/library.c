/* The supervisor's loop as a shared library, for a warm Python to call. */
#include "serve.h"

void stressdiff_serve(void) {
    serve(true, NULL);
}
