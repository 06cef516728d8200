-- Arguments: how many pages to spread the requests over, or 0 for one address, the milliseconds between requests, and
-- how many of those pages earlier runs have asked for.
local pages, pause, turn, same

function init(args)
  pages, pause, turn, same = tonumber(args[1]), tonumber(args[2]), tonumber(args[3]), wrk.format()
  if pause > 0 then delay = function() return pause end end
end

-- A stride with no factor in common with the number of pages visits each of them before any comes again.
function request()
  if pages == 0 then return same end
  turn = turn + 1
  return wrk.format(nil, wrk.path .. (turn * 7919 % pages))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('\n{"perSecond":%f,"p99Ms":%f,"refused":%d,"lost":%d}\n', summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, errors.status, errors.connect + errors.read + errors.write + errors.timeout))
end
