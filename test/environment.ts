const SETTING =
  /^(PORT|(DIRECT_)?DATABASE_URL|(NEXT)?AUTH_.*|CRON_SECRET|SMTP_URL|VERCEL.*|PG[A-Z]+|PRESSTIME_(?!TEST_).*)$/

/** Forgets the developer's own settings, so that no test, nor any process that one starts, can reach their data. */
export function forgetSettings(): void {
  for (const name of Object.keys(process.env)) {
    if (SETTING.test(name)) Reflect.deleteProperty(process.env, name)
  }
}
