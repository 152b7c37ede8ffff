"""From seeds to the first confirmed failure, across workers."""
