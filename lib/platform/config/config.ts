import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { z } from 'zod'
import { messageOf } from '@/lib/platform/refusal'
import { slugSchema } from '@/lib/platform/schemas'
import { SetupError } from './settings'
import { siteConfigSchema, type SiteConfig } from './site-config'

const DEFAULT_PATH = 'presstime.config.mjs'

export interface StatusChangeEvent {
  /** The workspace's slug. */
  workspace: string
  /** The collection's path. */
  collection: string
  documentId: string
  versionId: string
  path: string
  from: string
  to: string
  actor: { type: string; id: string; name: string }
}

export interface ReadEvent {
  workspace: string
  collection: string
  documentId: string
  versionId: string
  path: string
  publishedAt: Date
  /** The extra fields of each locale. */
  fields: Record<string, Record<string, unknown>>
  /** The database's clock. */
  now: Date
}

function hookSchema<Event>(): z.ZodOptional<z.ZodCustom<(event: Event) => unknown>> {
  return z.custom<(event: Event) => unknown>((value) => typeof value === 'function', 'must be a function').optional()
}

export const configSchema = z.strictObject({
  /** With `{ enabled: false }`, new schedules are refused and none goes out. */
  scheduledPublication: z.strictObject({ enabled: z.boolean().default(true) }).prefault({}),
  /** How long one call of a hook may take. */
  hookTimeoutSeconds: z.number().positive().max(60).default(5),
  /** The functions `beforeStatusChange`, `afterStatusChange` and `beforeRead`. */
  hooks: z
    .strictObject({
      /** Runs before a page's status changes. Throwing holds that page back. */
      beforeStatusChange: hookSchema<StatusChangeEvent>(),
      /** Runs after the change has committed. */
      afterStatusChange: hookSchema<StatusChangeEvent>(),
      /** Returning `false` hides a live page from readers. */
      beforeRead: hookSchema<ReadEvent>(),
    })
    .prefault({}),
  /** The slugs of the workspaces that `beforeRead` applies to. Unset: all. */
  beforeReadWorkspaces: z.array(slugSchema).optional(),
  /** Built sites, by the slug of their workspace. */
  sites: z.record(slugSchema, siteConfigSchema).default({}),
})

export type Config = z.output<typeof configSchema>

export function builtSiteOf({
  config,
  workspace,
}: {
  config: Config
  workspace: { slug: string }
}): SiteConfig | undefined {
  return Object.hasOwn(config.sites, workspace.slug) ? config.sites[workspace.slug] : undefined
}

export function hasBuiltSite(where: Parameters<typeof builtSiteOf>[0]): boolean {
  return builtSiteOf(where) !== undefined
}

export function hasReadHook({ hooks, beforeReadWorkspaces }: Config, slug: string): boolean {
  return hooks.beforeRead !== undefined && (beforeReadWorkspaces?.includes(slug) ?? true)
}

/** Describes the first setting that cannot be combined with a built site, if there is one. */
function conflictIn(config: Config): string | undefined {
  const hooked = Object.keys(config.sites).find((slug) => hasReadHook(config, slug))
  if (hooked) {
    return `beforeRead cannot hide pages of the built site ${hooked}, so list the other workspaces in beforeReadWorkspaces`
  }
  const folders = Object.values(config.sites).flatMap(({ build }) =>
    build.driver === 'command' ? [build.releasesDir] : [],
  )
  return new Set(folders).size < folders.length ? 'two sites share one releasesDir' : undefined
}

/** Imports the operator's config module from disk, so that changing it needs a restart and no rebuild. */
export async function loadConfig(path: string | undefined): Promise<Config> {
  const file = resolve(/* turbopackIgnore: true */ path ?? DEFAULT_PATH)
  if (!existsSync(file)) {
    if (path) throw new SetupError(`PRESSTIME_CONFIG names ${file}, which does not exist.`)
    return configSchema.parse({})
  }
  return checkConfig(await importDefault(file), file)
}

export function checkConfig(exported: unknown, file: string): Config {
  const result = configSchema.safeParse(exported)
  if (result.success) {
    const conflict = conflictIn(result.data)
    if (conflict) throw new SetupError(`In ${file}, ${conflict}.`)
    return result.data
  }
  const [issue] = result.error.issues
  throw new SetupError(`In ${file}, ${issue?.path.join('.') || 'the default export'} is wrong: ${issue?.message}.`)
}

async function importDefault(file: string): Promise<unknown> {
  try {
    const loaded = (await import(/* turbopackIgnore: true */ pathToFileURL(file).href)) as { default?: unknown }
    return loaded.default
  } catch (error) {
    throw new SetupError(`The config module ${file} could not be loaded: ${messageOf(error)}.`)
  }
}
