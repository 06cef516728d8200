import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'
import { forgetSettings } from './test/environment.ts'

forgetSettings()
// Neither UTC nor the test database's zone, so that code which leans on either fails.
process.env.TZ = 'America/New_York'
// Starting a program, as the tests of built sites keep doing, copies the table of memory pages. Large pages shorten it.
process.env.GLIBC_TUNABLES ??= 'glibc.malloc.hugetlb=1'

/** The files that take longest, or that mostly wait. Begun late, one of them would keep the run going on its own. */
const SLOW = /\/(model|operations|bad-input)\.test|\/(cron|bin|platform\/db)\//

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number =>
      Number(SLOW.test(moduleId.slice(import.meta.dirname.length)))
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a))
  }
}

export default defineConfig({
  resolve: {
    alias: [
      {
        find: /^(@\/app\/auth|\.\/auth|next\/(headers|cache))$/,
        replacement: join(import.meta.dirname, 'test/session.ts'),
      },
      { find: '@', replacement: import.meta.dirname },
    ],
  },
  test: {
    include: ['**/*.test.{ts,tsx}'],
    exclude: ['**/node_modules/**', '.*/**', 'e2e/**'],
    globalSetup: 'test/global-setup.ts',
    env: { PRESSTIME_LOG_LEVEL: 'silent' },
    // Test files share their modules, which take seconds to load, so none may call vi.mock.
    isolate: false,
    // One more than CI has cores, since a test spends part of its time waiting for a lease or an instant.
    maxWorkers: 3,
    // An embedded database lasts for a test or a file, which repays optimizing only the hottest of its WebAssembly.
    execArgv: ['--wasm-tiering-budget=200000000', '--wasm-lazy-validation', '--min-semi-space-size=16'],
    sequence: { sequencer: SlowFirst },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
})
