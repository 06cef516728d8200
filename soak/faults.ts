import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresServer } from '@/test/postgres-server'
import { LEASE_SECONDS, type Instance } from './instance'
import type { Newsroom } from './newsroom'
import type { Random } from './random'
import { FAULT_KINDS, type Fault } from './record'
import { sleepUntil } from './stories'

/** One fault at a time, each kind in every round, and each aimed at the lead of the next slot. It leaves all mended. */
export async function keepBreaking(
  room: Newsroom,
  postgres: PostgresServer,
  random: Random,
  over: AbortSignal,
): Promise<void> {
  for (;;) {
    for (const kind of random.shuffled(FAULT_KINDS)) {
      await sleep(random.between(2000, 7000))
      const coming = room.desks.map(({ slot }) => slot).filter((slot) => slot > Date.now() + 300)
      await sleepUntil((coming.length > 0 ? Math.min(...coming) : 0) - random.between(-30, 300))
      if (over.aborted) return
      const from = Date.now()
      const instance = random.pick(room.instances)
      await inflict(kind, { instance, postgres, receiver: room.receiver }, random.between(500, 3000))
      room.record.faults.push({ kind, from, to: Date.now(), url: kind.startsWith('SIG') ? instance.url : undefined })
    }
  }
}

interface Targets {
  instance: Instance
  postgres: PostgresServer
  receiver: Newsroom['receiver']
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
