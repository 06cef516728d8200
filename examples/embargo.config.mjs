export default {
  hooks: {
    /** Hides a page until the latest `embargoUntil` among its locales. A value that is no instant keeps it hidden. */
    beforeRead({ fields, now }) {
      return Object.values(fields).every(({ embargoUntil }) => {
        if (embargoUntil === undefined) return true
        return /^\d{4}-.+T.+(Z|[+-]\d\d:\d\d)$/.test(embargoUntil) && new Date(embargoUntil) <= now
      })
    },
  },
}
