#include "tests/support/workspace.h"

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    const ulpbench::PrivateHome home;
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
