/** Next.js calls this once as a server starts, and never during a build. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') {
    const { maskConsole } = await import('@/lib/platform/mask-secrets')
    maskConsole()
    const { startServer } = await import('@/cron/start-server')
    const { openFront } = await import('@/app/readers/front')
    // For the launcher's server, which cannot import from Next.js's bundle.
    Object.assign(globalThis, { presstimeOpenFront: openFront })
    await startServer()
  }
}
