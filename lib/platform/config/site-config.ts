import { posix, resolve } from 'node:path'
import { z } from 'zod'
import { cloudflareBuildSchema } from './cloudflare-build'

const folderSchema = z
  .string()
  .transform((path) => posix.normalize(path).replace(/\/$/, ''))
  .refine((path) => !/^\/|^\.$|(^|\/)\.(\.|git)(\/|$)/i.test(path), 'must be a folder inside the repository')

const absolute = (path: string): string => resolve(/* turbopackIgnore: true */ path)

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

const commandBuildSchema = z.strictObject({
  driver: z.literal('command'),
  command: z.string().min(1),
  outputDir: folderSchema,
  releasesDir: z.string().min(1).transform(absolute),
  /** The command gets these, and none of the app's own. */
  env: z.record(z.string(), z.string()).default({}),
  timeoutSeconds: z.number().positive().max(86_400).default(600),
  /** How many earlier releases stay beside the current one. */
  keep: z.int().min(0).default(3),
})

export type CommandBuild = z.output<typeof commandBuildSchema>

export const siteConfigSchema = z.strictObject({
  /** Where readers find the site. It is only shown. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  repository: repositorySchema,
  username: z.string().default('x-access-token'),
  token: z.string().optional(),
  branch: z
    .string()
    .regex(/^(?!-)[\w-]+([./][\w-]+)*$/, 'must be a branch name')
    .default('main'),
  contentDir: folderSchema.default('content'),
  /** Unless given, `_images` in `contentDir`. */
  imageDir: folderSchema.optional(),
  imageUrl: z.string().default('/_images'),
  /** The extra fields that go at the top of the front matter, where a generator acts on them. */
  topLevelFields: z.array(z.string()).default([]),
  buildAheadSeconds: z.number().min(0).max(86_400).optional(),
  build: z.discriminatedUnion('driver', [commandBuildSchema, cloudflareBuildSchema]),
})

export type SiteConfig = z.output<typeof siteConfigSchema>
