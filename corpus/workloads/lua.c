/* Lua runs a script of calls, tables, strings, floats and coroutines. */
#include <lauxlib.h>
#include <lualib.h>

#include "workload.h"

static const char script[] =
    "local out = {}\n"
    "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end\n"
    "out[#out + 1] = fib(24)\n"
    "local composite, primes = {}, 0\n"
    "for n = 2, 60000 do\n"
    "  if not composite[n] then\n"
    "    primes = primes + 1\n"
    "    for multiple = n * n, 60000, n do composite[multiple] = true end\n"
    "  end\n"
    "end\n"
    "out[#out + 1] = primes\n"
    "local words, seed, counts = {}, 1, {}\n"
    "for i = 1, 6000 do\n"
    "  seed = (seed * 48271) % 2147483647\n"
    "  words[i] = string.format('%x-%s', seed % 4099, ('ab'):rep(seed % 4))\n"
    "  counts[words[i]] = (counts[words[i]] or 0) + 1\n"
    "end\n"
    "for first = 1, 5900, 100 do\n"
    "  local part = table.move(words, first, first + 99, 1, {})\n"
    "  table.sort(part, function (a, b) return #a < #b or #a == #b and a < b end)\n"
    "  out[#out + 1] = part[50] .. counts[part[50]]\n"
    "end\n"
    "out[#out + 1] = #table.concat(words, ' '):gsub('(%x+)-(%a*)', '%2:%1'):upper()\n"
    "local Vector = {}\n"
    "Vector.__index = Vector\n"
    "local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end\n"
    "function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end\n"
    "function Vector:scaled(k) return vector(self.x * k, self.y * k) end\n"
    "local place, speed = vector(1, 0), vector(0, 1)\n"
    "for step = 1, 4000 do\n"
    "  speed = speed + place:scaled(-0.01 / math.sqrt(place.x * place.x + place.y * place.y))\n"
    "  place = place + speed:scaled(0.01)\n"
    "end\n"
    "out[#out + 1] = ('%.6f'):format(place.x)\n"
    "local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} "
    "end\n"
    "local function walk(node)\n"
    "  if node[1] then walk(node[1]) walk(node[2]) else coroutine.yield(1) end\n"
    "end\n"
    "local leaves = 0\n"
    "for leaf in coroutine.wrap(function () walk(tree(12)) end) do leaves = leaves + leaf end\n"
    "for i = 1, 300 do\n"
    "  leaves = leaves + load('local a = ... return a * ' .. i .. ' // 7 ~ 5')(i)\n"
    "  leaves = leaves + #select(2, pcall(error, 'fault ' .. i))\n"
    "end\n"
    "return table.concat(out, ' ') .. leaves\n";

static void work(void)
{
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    int failed = luaL_dostring(lua, script);
    require(!failed, lua_tostring(lua, -1));
    add_text_to_digest(lua_tostring(lua, -1));
    lua_close(lua);
}
