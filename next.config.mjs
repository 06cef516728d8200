import { existsSync } from 'node:fs'
import { relative } from 'node:path'
import { OUTSIDE_SITE_HEADERS, SAME_ORIGIN_REFERRER } from './app/common-headers.mjs'

/** On Vercel the operator's config module is bundled, with all that it imports. Elsewhere it is read at start. */
const configPath = `./${relative('.', process.env.PRESSTIME_CONFIG || 'presstime.config.mjs')}`
const bundledConfig = process.env.VERCEL && existsSync(configPath) ? configPath : ''

/**
 * @param {string} source
 * @param {Record<string, string>} headers
 * @returns {{ source: string, headers: { key: string, value: string }[] }}
 */
function headersAt(source, headers) {
  return { source, headers: Object.entries(headers).map(([key, value]) => ({ key, value })) }
}

/**
 * JavaScript, because for TypeScript the server would load Next.js's compiler: 30 MB more memory.
 * @type {import('next').NextConfig}
 */
const config = {
  poweredByHeader: false,
  // Left to guess, Next.js takes the outermost folder with a lock file, which for a package is the operator's.
  outputFileTracingRoot: import.meta.dirname,
  // It starts its threads from a file of its own.
  serverExternalPackages: ['piscina'],
  env: { PRESSTIME_BUNDLED_CONFIG: bundledConfig, PRESSTIME_SOURCE_HASH: process.env.PRESSTIME_SOURCE_HASH ?? '' },
  turbopack: { resolveAlias: { 'presstime-bundled-config': bundledConfig || './lib/platform/config/no-config.mjs' } },
  // One of these displaces a route's own header of the same name. proxy.ts and app/site/headers.ts have the rest.
  headers: () => [
    headersAt('/:path*', { 'X-Content-Type-Options': 'nosniff' }),
    headersAt('/((?!site/).*)', OUTSIDE_SITE_HEADERS),
    headersAt('/((?!site/|preview/|share/).*)', SAME_ORIGIN_REFERRER),
    // nginx would hold an import's progress back until its end.
    headersAt('/w/:ws/import', { 'X-Accel-Buffering': 'no' }),
  ],
  // CI runs tsc, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Room for the largest image, or version once it is escaped, so that the refusal is ours and names the limit.
    serverActions: { bodySizeLimit: '5mb' },
    globalNotFound: true,
    // A route's code is loaded by its first request, so that screens which nobody opens take no memory.
    preloadEntriesOnStart: false,
    // Only the development server reads source maps.
    serverSourceMaps: process.env.NODE_ENV === 'development',
    // The cache speeds up a later build, which a CI job never makes. Vercel keeps its cache, and sets CI to 1.
    turbopackFileSystemCacheForBuild: process.env.CI !== 'true',
  },
}

export default config
