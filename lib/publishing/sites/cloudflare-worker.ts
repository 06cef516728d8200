import { z } from 'zod'
import type { CloudflareBuild } from '@/lib/platform/config/site-config'
import { cloudflareApi } from './cloudflare-api'
import { BuiltSiteError } from './driver'

/** The most that one look-up of builds by version takes. */
const VERSIONS_PER_PAGE = 20
const VERSION_PAGES = 5
const LOG_PAGES = 50

const triggerSchema = z.object({
  trigger_uuid: z.string(),
  branch_includes: z.array(z.string()).default([]),
  deploy_command: z.string().default(''),
})

const buildSchema = z.object({
  build_uuid: z.string(),
  status: z.string().nullish(),
  build_outcome: z.string().nullish(),
  build_trigger_metadata: z
    .object({ commit_hash: z.string().nullish(), deploy_command: z.string().nullish() })
    .nullish(),
})

const logSchema = z.object({
  lines: z.array(z.array(z.union([z.number(), z.string()]))).nullish(),
  cursor: z.string().nullish(),
  truncated: z.boolean().nullish(),
})

export type Trigger = z.output<typeof triggerSchema>
export type WorkerBuild = z.output<typeof buildSchema>

/** The endpoints that the driver uses, for one Worker. */
export interface CloudflareWorker {
  /** The Builds API knows a Worker by this, and not by its name. */
  tag: (signal: AbortSignal) => Promise<string>
  triggers: (tag: string, signal: AbortSignal) => Promise<Trigger[]>
  hasVersionUrls: (signal: AbortSignal) => Promise<boolean>
  buildsOf: (tag: string, commit: string, signal: AbortSignal) => Promise<WorkerBuild[]>
  start: (trigger: Trigger, source: { branch: string; commit: string }, signal: AbortSignal) => Promise<WorkerBuild>
  build: (id: string, signal: AbortSignal) => Promise<WorkerBuild>
  logPages: (id: string, signal: AbortSignal) => AsyncGenerator<string>
  versionOf: (id: string, signal: AbortSignal) => Promise<string | undefined>
  deploy: (version: string) => Promise<void>
}

export function cloudflareWorker(options: CloudflareBuild): CloudflareWorker {
  const api = cloudflareApi(options)
  const script = `/workers/scripts/${encodeURIComponent(options.worker)}`

  return {
    async tag(signal) {
      const result = z.array(z.object({ id: z.string().nullish(), tag: z.string().nullish() }))
      const scripts = await api({ purpose: 'list the Workers', path: '/workers/scripts', result, signal })
      const tag = scripts.find(({ id }) => id === options.worker)?.tag
      if (!tag) throw new BuiltSiteError(`The Cloudflare account has no Worker named ${options.worker}.`)
      return tag
    },

    triggers(tag, signal) {
      const path = `/builds/workers/${tag}/triggers`
      return api({ purpose: 'list the build triggers', path, result: z.array(triggerSchema), signal })
    },

    async hasVersionUrls(signal) {
      const result = z.object({ previews_enabled: z.boolean() })
      const purpose = 'say whether Version URLs are on'
      return (await api({ purpose, path: `${script}/subdomain`, result, signal })).previews_enabled
    },

    async buildsOf(tag, commit, signal) {
      const path = `/builds/workers/${tag}/builds?per_page=200`
      const builds = await api({ purpose: 'list the builds', path, result: z.array(buildSchema), signal })
      return builds.filter((build) => build.build_trigger_metadata?.commit_hash === commit)
    },

    start(trigger, { branch, commit }, signal) {
      const path = `/builds/triggers/${trigger.trigger_uuid}/builds`
      const body = { branch, commit_hash: commit }
      return api({ purpose: 'start the build', path, body, result: buildSchema, once: true, signal })
    },

    build(id, signal) {
      return api({ purpose: 'report on the build', path: `/builds/builds/${id}`, result: buildSchema, signal })
    },

    async *logPages(id, signal) {
      let query = ''
      for (let page = 1; page <= LOG_PAGES; page++) {
        const path = `/builds/builds/${id}/logs${query}`
        const { lines, cursor, truncated } = await api({ purpose: 'give the log', path, result: logSchema, signal })
        const text = (lines ?? []).map(([, message = '']) => `${message}\n`).join('')
        yield text.replaceAll(options.apiToken, '[token]')
        if (!truncated || !cursor) return
        query = `?cursor=${encodeURIComponent(cursor)}`
      }
      yield "The rest of the log is in Cloudflare's dashboard.\n"
    },

    // A build does not name its version. The API only leads the other way, from versions to their builds.
    async versionOf(id, signal) {
      for (let page = 1; page <= VERSION_PAGES; page++) {
        const { items } = await api({
          purpose: 'list the versions',
          path: `${script}/versions?page=${page}&per_page=${VERSIONS_PER_PAGE}`,
          result: z.object({ items: z.array(z.object({ id: z.string() })).default([]) }),
          signal,
        })
        if (items.length === 0) break
        const { builds } = await api({
          purpose: "find the build's version",
          path: `/builds/builds?version_ids=${items.map((version) => version.id).join(',')}`,
          result: z.object({ builds: z.record(z.string(), buildSchema.nullable()).nullish() }),
          signal,
        })
        const uploaded = items.find((version) => builds?.[version.id]?.build_uuid === id)
        if (uploaded) return uploaded.id
      }
      return undefined
    },

    async deploy(version) {
      const body = { strategy: 'percentage', versions: [{ version_id: version, percentage: 100 }] }
      await api({ purpose: 'activate the version', path: `${script}/deployments`, body, result: z.unknown() })
    },
  }
}
