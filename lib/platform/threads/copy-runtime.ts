import type { Config } from '@/lib/platform/config/config'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { log } from '@/lib/platform/log'
import type { Runtime } from '@/lib/platform/runtime'
import { adoptNewerZoneRules } from '@/lib/platform/time/newer-rules'

type HookName = keyof Config['hooks']

/** A runtime as data, from which a thread makes its own. */
export interface RuntimeCopy extends Pick<Runtime, 'settings'> {
  config: Omit<Config, 'hooks'>
  hooks: HookName[]
  database: Pick<Database, 'url' | 'embedded'>
}

/** What stays in the request thread. The operator's module is not loaded again, so a hook keeps its state. */
export interface RuntimeHost {
  /** Of a hook's result, only `false` means anything. */
  callHook: (name: HookName, event: unknown) => Promise<false | undefined>
  wakeSweep: (cause: Parameters<NonNullable<Runtime['wakeSweep']>>[0]) => Promise<void>
}

export function copyRuntime({ settings, config: { hooks, ...config }, db: { url, embedded } }: Runtime): RuntimeCopy {
  const names = (Object.keys(hooks) as HookName[]).filter((name) => hooks[name])
  return { settings, config, hooks: names, database: { url, embedded } }
}

export function hostFor({ config: { hooks }, wakeSweep }: Runtime): RuntimeHost {
  return {
    callHook: async (name, event) => ((await hooks[name]?.(event as never)) === false ? false : undefined),
    wakeSweep: (cause) => Promise.resolve(wakeSweep?.(cause)),
  }
}

/** A thread's connections, which close when it ends. */
const databases = new Map<string, Database>()

export function openCopy({ settings, config, hooks, database }: RuntimeCopy, host: RuntimeHost): Runtime {
  adoptNewerZoneRules()
  const db = databases.get(database.url) ?? openDatabase({ ...database, serves: 'task' })
  databases.set(database.url, db)
  const calls = hooks.map((name) => [name, (event: unknown) => host.callHook(name, event)] as const)
  return {
    settings,
    db,
    config: { ...config, hooks: Object.fromEntries(calls) },
    wakeSweep: (cause) => void host.wakeSweep(cause).catch((err: unknown) => log.error({ err }, 'sweep not woken')),
  }
}
