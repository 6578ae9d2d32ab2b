package io.yarnapp.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs numbered pieces of work on a number of threads. */
final class Parallel {
  private Parallel() {}

  static void each(int count, int threads, Piece piece)
      throws InterruptedException, ExecutionException {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      List<Future<Integer>> pieces = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int number = i;
        pieces.add(
            workers.submit(() -> {
              piece.run(number);
              return number;
            }));
      }
      for (Future<Integer> done : pieces) {
        done.get();
      }
    } finally {
      workers.shutdownNow();
    }
  }

  interface Piece {
    void run(int number) throws Exception;
  }
}
