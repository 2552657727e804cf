// The OpenMP routines that ../openmp.h defines. GCC's own header is not for Clang.
#pragma once

struct omp_lock_t {
    int held;
};

extern "C" {
int omp_get_thread_num() noexcept;
int omp_get_num_threads() noexcept;
int omp_get_max_threads() noexcept;
int omp_get_num_procs() noexcept;
int omp_in_parallel() noexcept;
int omp_get_level() noexcept;
int omp_get_team_num() noexcept;
int omp_get_num_teams() noexcept;
int omp_get_num_devices() noexcept;
int omp_get_default_device() noexcept;
int omp_is_initial_device() noexcept;
void omp_set_num_threads(int threads) noexcept;
void omp_set_dynamic(int on) noexcept;
double omp_get_wtime() noexcept;
void omp_init_lock(omp_lock_t* lock) noexcept;
void omp_destroy_lock(omp_lock_t* lock) noexcept;
void omp_set_lock(omp_lock_t* lock) noexcept;
void omp_unset_lock(omp_lock_t* lock) noexcept;
}
