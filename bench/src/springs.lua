-- The scene of script.rs. It prints its best milliseconds for a tick, and how far all the dots are from home.
local count, ticks, rounds = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3])
if arg[4] == "off" then jit.off() end
local sqrt, min, max, floor = math.sqrt, math.min, math.max, math.floor

local dots = {}
for index = 0, count - 1 do
    local home_x, home_y = 100 + index % 100 * 30, 100 + floor(index / 100) * 30
    dots[index + 1] = { x = home_x + index % 37 + 5, y = home_y - index % 53, vx = 0, vy = 0, home_x = home_x, home_y = home_y }
end

local function spring(dot)
    local dx, dy = dot.home_x - dot.x, dot.home_y - dot.y
    local distance = sqrt(dx * dx + dy * dy)
    if distance > 20 then
        local pull = min(max(distance / 100, 0.25), 0.5)
        dot.vx, dot.vy = dot.vx + dx * pull, dot.vy + dy * pull
    else
        dot.vx, dot.vy = dot.vx * 0.98 + dx * 0.25, dot.vy * 0.98 + dy * 0.25
    end
end

local best = math.huge
for _ = 1, rounds do
    local start = os.clock()
    for _ = 1, ticks do
        for index = 1, count do
            local dot = dots[index]
            spring(dot)
            dot.x, dot.y = dot.x + dot.vx / 120, dot.y + dot.vy / 120
        end
    end
    best = min(best, os.clock() - start)
end

local sum = 0
for _, dot in ipairs(dots) do
    sum = sum + math.abs(dot.x - dot.home_x) + math.abs(dot.y - dot.home_y)
end
print(best * 1000 / ticks, sum)
