/* A memory checker that cannot run this is broken. */
int main(void) {
    return 0;
}
