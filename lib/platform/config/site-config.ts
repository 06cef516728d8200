import { posix, resolve } from 'node:path'
import { z } from 'zod'

const folderSchema = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ''))
  .refine((path) => !/^\/|^\.$|(^|\/)\.(\.|git)(\/|$)/i.test(path), 'must be a folder inside the repository')

const absolute = (path: string): string => resolve(/* turbopackIgnore: true */ path)

export const cloudflareBuildSchema = z.strictObject({
  /** `'cloudflare'`. */
  driver: z.literal('cloudflare'),
  /** The account that owns the Worker. */
  accountId: z.string().min(1),
  /** A token that may edit Workers Builds' configuration and Workers' scripts. */
  apiToken: z.string().regex(/^[!-~]+$/, 'must be a token, with no spaces or line breaks'),
  /** The Worker's name. */
  worker: z.string().min(1),
  /** Builds ahead although the Worker's Version URLs are on, since Cloudflare Access guards them. */
  versionUrlsBehindAccess: z.boolean().default(false),
  /** Where the API is. */
  apiUrl: z.url({ protocol: /^https?$/ }).default('https://api.cloudflare.com/client/v4'),
  /** How long to wait for a build. Cloudflare lets one run for 20 minutes, and it may be queued first. */
  timeoutSeconds: z.number().positive().default(1500),
})

export type CloudflareBuild = z.output<typeof cloudflareBuildSchema>

export function isRemote(repository: string): boolean {
  return /^https?:\/\//.test(repository)
}

const repositorySchema = z
  .string()
  .min(1)
  .refine(
    (text) => isRemote(text) || !/^([\w+]+:\/\/|[\w.-]+@[\w.-]+:)/.test(text),
    'must be a local path or an https:// address',
  )
  .refine(
    (text) => !text.startsWith('http://') || /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\//.test(text),
    'must start with https://, unless it is on this machine',
  )
  .refine((text) => !/^https?:\/\/[^/]*@/.test(text), 'must hold no name or password: give them as username and token')
  .transform((text) => (isRemote(text) ? text : absolute(text)))

export const commandBuildSchema = z.strictObject({
  /** `'command'`. */
  driver: z.literal('command'),
  /** Run by `sh` in a fresh checkout of the commit, without `.git` or submodules. */
  command: z.string().min(1),
  /** The folder that the command makes. */
  outputDir: folderSchema,
  /** Holds a folder for each build, and the link `current`. Every instance must see the same one. */
  releasesDir: z.string().min(1).transform(absolute),
  /**
   * The command's variables. It also gets `PRESSTIME_COMMIT` and, of the app's own, only `PATH`, `HOME`, `LANG`,
   * `LC_ALL`, `TZ` and `TMPDIR`.
   */
  env: z.record(z.string(), z.string()).default({}),
  /** For the commit and the build together. The command is then ended, with all that it started. */
  timeoutSeconds: z.number().positive().max(86_400).default(600),
  /** How many earlier builds stay beside the current one. */
  keep: z.int().min(0).default(3),
})

export type CommandBuild = z.output<typeof commandBuildSchema>

export const siteConfigSchema = z.strictObject({
  /** Where readers find the site. It is only shown, on the Deploy screen. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  /** The path of a bare repository, or an HTTPS address. Only a path needs `git` installed. */
  repository: repositorySchema,
  /** The name that goes with `token`. */
  username: z.string().default('x-access-token'),
  /** For an address. It must be able to push to the branch, and to make and delete `presstime/…` branches. */
  token: z.string().optional(),
  /** The site's branch. It is made if the repository is empty. */
  branch: z
    .string()
    .regex(/^(?!-)[\w-]+([./][\w-]+)*$/, 'must be a branch name')
    .default('main'),
  /** Where pages are written. If it changes, they are moved. */
  contentDir: folderSchema.default('content'),
  /** Where stored images are written. Unset: `_images` in `contentDir`. */
  imageDir: folderSchema.optional(),
  /** Where pages say that the stored images are. */
  imageUrl: z.string().default('/_images'),
  /** The extra fields that go at the top of the front matter, where a generator acts on them, such as `['tags']`. */
  topLevelFields: z.array(z.string()).default([]),
  /**
   * How long before a slot its build starts. Give it twice what a build takes, and a minute more under cron. Unset:
   * `PRESSTIME_LOOKAHEAD_SECONDS`.
   */
  buildAheadSeconds: z.number().min(0).max(86_400).optional(),
  /** The options of a driver. */
  build: z.discriminatedUnion('driver', [commandBuildSchema, cloudflareBuildSchema]),
})

export type SiteConfig = z.output<typeof siteConfigSchema>
