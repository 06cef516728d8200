import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresServer } from '@/test/postgres-server'
import { LEASE_SECONDS, type Instance } from './instance'
import { sleepUntil } from './keep-editing'
import type { Random } from './random'
import { FAULT_KINDS, type Fault } from './record'
import type { SoakSetup } from './set-up'

/**
 * Injects one fault at a time, aimed at the lead of the next slot, and each kind in every round. Each is mended before
 * the next.
 */
export async function keepBreaking(
  setup: SoakSetup,
  postgres: PostgresServer,
  random: Random,
  timeUp: AbortSignal,
): Promise<void> {
  for (;;) {
    for (const kind of random.shuffled(FAULT_KINDS)) {
      await sleep(random.between(2000, 7000))
      const coming = setup.collections.map(({ slot }) => slot).filter((slot) => slot > Date.now() + 300)
      await sleepUntil((coming.length > 0 ? Math.min(...coming) : 0) - random.between(-30, 300))
      if (timeUp.aborted) return
      const from = Date.now()
      const instance = random.pick(setup.instances)
      await inflict(kind, { instance, postgres, receiver: setup.receiver }, random.between(500, 3000))
      setup.record.faults.push({ kind, from, to: Date.now(), url: kind.startsWith('SIG') ? instance.url : undefined })
    }
  }
}

interface Targets {
  instance: Instance
  postgres: PostgresServer
  receiver: SoakSetup['receiver']
}

async function inflict(
  kind: Fault['kind'],
  { instance, postgres, receiver }: Targets,
  outageMs: number,
): Promise<void> {
  switch (kind) {
    case 'SIGKILL':
    case 'SIGTERM':
      await instance.end(kind)
      return instance.start()
    case 'SIGSTOP':
      instance.signal('SIGSTOP')
      await sleep(2 * LEASE_SECONDS * 1000 + outageMs)
      return instance.signal('SIGCONT')
    case 'database crash':
      await postgres.stop('immediate')
      await sleep(outageMs)
      return postgres.start()
    case 'receiver outage':
      await receiver.stop()
      await sleep(outageMs)
      return receiver.start()
  }
}
