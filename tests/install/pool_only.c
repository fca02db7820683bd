// Includes every header but calls only the pool, so that no other module may end up in the program.
#include <gamecore/gamecore.h>

int main(void) {
    gcore_pool *pool = gcore_pool_create(&(gcore_pool_desc){.item_size = 8});
    int lent = gcore_pool_acquire(pool, NULL) != NULL;
    gcore_pool_destroy(pool);
    return lent ? 0 : 1;
}
