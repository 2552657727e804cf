// Newton's method for E - e sin E = M. FUNCTION is each language's qualifier.
// Danby's starting value converges for every orbit, and each step then doubles the right digits.
FUNCTION real eccentric_anomaly(real m, real e) {
    real guess = m + (real)0.85 * e;
    for (int step = 0; step < 7; ++step) {
        guess -= (guess - e * sin(guess) - m) / (1 - e * cos(guess));
    }
    // The last step has lines of its own, so that it can have a type of its own.
    const real miss = guess - e * sin(guess) - m;
    const real slope = 1 - e * cos(guess);
    return guess - miss / slope;
}
