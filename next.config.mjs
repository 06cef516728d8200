import { existsSync } from 'node:fs'
import { relative } from 'node:path'

/** On Vercel the operator's config module is bundled, with all that it imports. Elsewhere it is read at start. */
const configPath = `./${relative('.', process.env.PRESSTIME_CONFIG || 'presstime.config.mjs')}`
const bundledConfig = process.env.VERCEL && existsSync(configPath) ? configPath : ''

/**
 * JavaScript, because for TypeScript the server would load Next.js's compiler: 30 MB more memory.
 * @type {import('next').NextConfig}
 */
const config = {
  poweredByHeader: false,
  // Left to guess, Next.js takes the outermost folder with a lock file, which for a package is the operator's.
  outputFileTracingRoot: import.meta.dirname,
  env: { PRESSTIME_BUNDLED_CONFIG: bundledConfig },
  turbopack: { resolveAlias: { 'presstime-bundled-config': bundledConfig || './lib/config/no-config.mjs' } },
  // CI runs tsc, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Room for the largest image, or version once it is escaped, so that the refusal is ours and names the limit.
  experimental: { serverActions: { bodySizeLimit: '5mb' }, globalNotFound: true },
}

export default config
