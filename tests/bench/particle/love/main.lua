-- Runs the benchmark's sparks in LÖVE. Each line of input is a command, and each gets one line that starts "reply":
--   make CAPACITY RATE     a new system
--   update FRAMES DT       the seconds that the updates took, and the particles then alive
local function make(capacity, rate)
  local sparks = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(1, 1)), capacity)
  sparks:setEmissionRate(rate)
  sparks:setParticleLifetime(0.5, 1.5)
  sparks:setSpeed(2, 9)
  sparks:setSpread(1)
  sparks:setLinearAcceleration(0, -9.8)
  sparks:setLinearDamping(0.8)
  sparks:setSizes(1, 0.3)
  sparks:setColors(1, 1, 0.8, 1, 1, 0.6, 0.2, 1, 0.8, 0.2, 0, 0)
  return sparks
end

function love.errorhandler(message)
  print(message)
end

function love.run()
  local sparks
  for line in io.lines() do
    local command, first, second = line:match("(%a+) (%S+) (%S+)")
    first, second = tonumber(first), tonumber(second)
    local start = love.timer.getTime()
    if command == "make" then
      if sparks then sparks:release() end
      sparks = make(first, second)
    else
      for _ = 1, first do sparks:update(second) end
    end
    print(("reply %.9f %d"):format(love.timer.getTime() - start, sparks:getCount()))
    io.stdout:flush()
  end
  return function() return 0 end
end
