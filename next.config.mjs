/**
 * JavaScript, because for TypeScript the server would load Next.js's compiler: 30 MB more memory.
 * @type {import('next').NextConfig}
 */
const config = {
  poweredByHeader: false,
  // Left to guess, Next.js takes the outermost folder with a lock file, which for a package is the operator's.
  outputFileTracingRoot: import.meta.dirname,
  // CI runs tsc, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Room for the largest image, or version once it is escaped, so that the refusal is ours and names the limit.
  experimental: { serverActions: { bodySizeLimit: '5mb' }, globalNotFound: true },
}

export default config
