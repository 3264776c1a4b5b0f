-- The twin of decide.go, which explains the rules: change the two together.
-- Times here are nanoseconds from now, which Lua holds exactly for 104 days either way.
local key, kind = KEYS[1], ARGV[1]
local limit, most, per, n = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local word, markLen, totalWrap, linger, longest = 2^32, 16, 2^52, 1e9, 2^63 - 1024

local clock = redis.call('TIME')
local micros = clock[1] * 1e6 + clock[2]
local nowHigh, nowLow = math.floor(micros / word) * 1000, micros % word * 1000

local function mark(i)
  local high, low, count = struct.unpack('>I4I4I8', redis.call('GETRANGE', key, i * markLen, (i + 1) * markLen - 1))
  return (high - nowHigh) * word + (low - nowLow), count
end

local function pack(at, count)
  local low = nowLow + at % word
  return struct.pack('>I4I4I8', nowHigh + math.floor(at / word) + math.floor(low / word), low % word, count)
end

-- The first index from low up to high that passes test, or high.
local function search(low, high, test)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if test(mark(middle)) then high = middle else low = middle + 1 end
  end
  return low
end

local len = math.floor(redis.call('STRLEN', key) / markLen)
local at, count = 0, 0
if len > 0 then at, count = mark(len - 1) end
local now = math.max(at, 0)
local drop, wait, left, ttl = len, 0

if kind == 'fixed' then
  if now - at >= per then at, count = now, 0 end
  left, wait, ttl, count = limit - count, per + at, per + at, count + n
elseif kind == 'sliding' then
  local gone = search(0, len, function(t) return now - t < per end)
  local before = 0
  if gone > 0 then before = select(2, mark(gone - 1)) end
  left = limit - (count - before) % totalWrap
  if n > math.max(left, 0) then
    wait = per + mark(search(gone, len - 1, function(_, total) return (total - before) % totalWrap >= n - left end))
  end
  drop = 2 * gone > len and gone - 1 or 0
  at, count, ttl = now, (count + n) % totalWrap, per + now
else
  local gained = math.floor((now - at) * limit / per)
  if gained >= count then
    at, count, gained = now, 0, 0
  else
    local periods = math.floor((now - at) / per)
    at, count, gained = at + periods * per, count - periods * limit, gained - periods * limit
  end
  left, count = most - count + gained, count + n
  wait = math.ceil((count - most) * per / limit) + at
  ttl = math.max(math.ceil(count * per / limit) + at, math.min(per, linger) + now)
end

if n > 0 and n <= left then
  if drop == 0 then
    redis.call('APPEND', key, pack(at, count))
  else
    redis.call('SET', key, redis.call('GETRANGE', key, drop * markLen, -1) .. pack(at, count))
  end
  redis.call('PEXPIREAT', key, string.format('%.0f', math.ceil((micros + math.min(ttl, longest) / 1e3) / 1e3)))
end
return {string.format('%.0f', left), string.format('%.0f', math.max(math.min(wait, longest), 1))}
