// What this header gives to device code is built in: see ../prelude.h.
#pragma once
