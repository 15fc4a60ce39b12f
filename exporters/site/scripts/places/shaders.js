// The programs that colour each pixel of a picture. Noise adds only detail that is smaller than a cell.
"use strict";

Atlas.shaders = (() => {
  const MOST_CRATERS = 40;

  const corners = `#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0, 1); }`;

  const shared = `#version 300 es
    precision highp float;
    precision highp int;
    precision highp sampler2D;
    uniform highp sampler3D noise;
    uniform vec2 middle;
    uniform float scale, seed;
    uniform mat3 axes;
    uniform vec3 sun, sunlight;
    out vec4 pixel;
    const float PI = 3.14159265;
    const mat3 TWIST = mat3(0, .8, .6, -.8, .36, -.48, -.6, -.48, .64);

    // Four smooth random numbers, each from -0.5 to 0.5.
    vec4 grain(vec3 at) {
      vec3 part = fract(at);
      return textureLod(noise, (floor(at) + part * part * (3. - 2. * part) + .5) / 32., 0.) - .5;
    }

    vec4 fractal(vec3 at, int octaves) {
      vec4 sum = vec4(0);
      float weight = 1.;
      for (int octave = 0; octave < octaves; octave++) {
        at = TWIST * at + seed;
        sum += weight * grain(at);
        at *= 2.07;
        weight *= .58;
      }
      return sum;
    }

    float inside(float radius) { return clamp((1. - radius) * scale + .5, 0., 1.); }
    vec3 onGlobe(vec2 at) { return normalize(axes * vec3(at, sqrt(max(0., 1. - dot(at, at))))); }`;

  // A gas giant, or with no bands a world whose surface the atlas lacks.
  const ball = `${shared}
    uniform vec3 light, dark;
    uniform float bands, ringed;

    vec3 clouds(vec3 at) {
      vec3 eye = normalize(vec3(cos(seed), sin(seed), -.4));
      float storm = bands * smoothstep(.2, .03, length((at - eye) * vec3(1, 1, 1.9)));
      vec4 eddies = fractal(at * vec3(5, 5, 12), 4);
      float latitude = at.z + eddies.x * .035 + storm * .09;
      vec4 stripes = fractal(vec3(1, 2, latitude * 7.), 4);
      float share = smoothstep(-.45, .45, stripes.x);
      vec3 colour = mix(light, dark, share) * (1. + bands * stripes.y * .2 + eddies.z * .08);
      return mix(colour, dark * vec3(1.05, .8, .7), storm * storm) * (1. - .25 * bands * pow(abs(at.z), 6.));
    }

    float ringAt(float radius) {
      float body = smoothstep(1.25, 1.32, radius) * smoothstep(1.92, 1.88, radius);
      return ringed * body * clamp(.55 + fractal(vec3(radius * 14.), 3).x, 0., .9);
    }

    void main() {
      float shrink = 1. + .75 * ringed;
      vec2 at = (gl_FragCoord.xy - middle) / scale * shrink;
      vec3 ground = onGlobe(at);
      float lit = smoothstep(-.15, .85, dot(ground, sun));
      float toRing = -ground.z / sun.z;
      if (toRing > 0.) lit *= 1. - .7 * ringAt(length(ground + sun * toRing));
      float limb = .6 + .4 * sqrt(max(0., dot(ground, axes[2])));
      pixel = vec4(clouds(ground) * (sunlight * lit * limb + vec3(.07, .08, .12)), 1) * inside(length(at));

      vec3 across = axes * vec3(at, 0);
      float depth = -across.z / (axes[2].z + 1e-5);
      vec3 ring = across + axes[2] * depth;
      float shadow = dot(ring, sun) < 0. ? smoothstep(.96, 1.02, length(cross(ring, sun))) : 1.;
      float cover = ringAt(min(3., length(ring))) * (depth > 0. ? 1. : 1. - pixel.a);
      pixel = mix(pixel, vec4(mix(light, vec3(.8, .75, .65), .6) * (.12 + .8 * shadow), 1), cover);
    }`;

  const world = `${shared}
    uniform sampler2D lookup, grid, facts; // painter.js says what these hold
    uniform vec2 centre;
    uniform vec3 haze, cloud;
    uniform float isFlat, isNatural, isLocked, hasAir, hexes, cloudiness;
    uniform vec4 craters[${MOST_CRATERS}]; // a direction and a radius, which is below 0 for a crater with rays
    const float REACH = .08; // a little more than from one cell to the next

    struct Ground {
      vec3 land, water, slope; // the colours and the rise, blended from the cells around
      vec4 nearest, second; // the colours of the two nearest cells, and whether each is sea
      float sea, rough, ice, lava, lamps, toEdge;
    };

    Ground groundAt(vec3 at) {
      vec2 angles = vec2(atan(at.y, at.x) / (2. * PI), asin(clamp(at.z, -1., 1.)) / PI);
      int cell = int(textureLod(lookup, vec2(angles.x + .5, clamp(angles.y + .5, .001, .999)), 0.).x);
      vec4 land = vec4(0), water = vec4(0), shape = vec4(0), kind = vec4(0), nearest = vec4(0), second = vec4(0);
      float total = 0., sea = 0., least = 9., next = 9.;
      for (int row = 0; row < 7; row++) {
        vec4 other = texelFetch(grid, ivec2(cell, row), 0);
        float gap = distance(other.xyz, at);
        if (gap > REACH) continue;
        vec4 colour = texelFetch(facts, ivec2(other.w, 0), 0);
        float weight = pow(1.001 - gap * gap / (REACH * REACH), 2.);
        land += vec4(colour.rgb, 1) * weight * weight * (1. - colour.a);
        water += vec4(colour.rgb, 1) * weight * colour.a;
        shape += texelFetch(facts, ivec2(other.w, 1), 0) * weight;
        kind += texelFetch(facts, ivec2(other.w, 2), 0) * weight;
        sea += colour.a * weight;
        total += weight;
        if (gap < least) { next = least; second = nearest; least = gap; nearest = colour; }
        else if (gap < next) { next = gap; second = colour; }
      }
      shape /= total;
      kind /= total;
      return Ground(land.rgb / (land.a + 1e-12), water.rgb / (water.a + 1e-12), shape.xyz, nearest, second,
        sea / total, shape.w, kind.x, kind.y, kind.z, (next - least) / 2.);
    }

    // How steeply small ridges rise towards the light.
    float ridges(vec3 at, vec3 towards) {
      float rise = 0., size = 17., weight = 1.;
      for (int octave = 0; octave < 6 && size < scale * .7; octave++) {
        at = TWIST * at;
        towards = TWIST * towards;
        vec3 here = at * size + seed;
        rise += weight * (abs(grain(here - towards * .15).x) - abs(grain(here + towards * .15).x));
        size *= 2.1;
        weight *= .8;
      }
      return rise * 2.4;
    }

    // A crater's rise towards the light: a bowl inside a rim. The offset from its centre is in radii.
    float bowl(vec3 offset, vec3 towards) {
      float reach = length(offset) + 1e-5;
      float wall = pow(min(reach, 1.), 3.) * smoothstep(1.02, .9, reach);
      float apron = smoothstep(.92, 1.05, reach) * smoothstep(1.5, 1., reach);
      return (wall - .45 * apron) * dot(offset, towards) / reach;
    }

    // The rise from craters, and the brightness of their rays.
    vec2 cratering(vec3 at, vec3 towards) {
      vec2 sum = vec2(0);
      for (int index = 0; index < ${MOST_CRATERS} && craters[index].w != 0.; index++) {
        vec3 offset = (at - craters[index].xyz) / abs(craters[index].w);
        float reach = length(offset) + 1e-5;
        if (reach < 1.5) sum.x = sum.x * smoothstep(.8, 1.2, reach) + bowl(offset, towards);
        if (craters[index].w < 0. && reach < 4.5)
          sum.y += smoothstep(0., .4, grain(offset / reach * 7.).x) * smoothstep(4.5, 1., reach) * smoothstep(.8, 1.2, reach);
      }
      for (float size = 9.; hasAir == 0. && craters[0].w != 0. && size < min(90., scale / 5.); size *= 2.1) {
        vec3 here = at * size + seed;
        vec4 pit = grain(floor(here));
        sum.x += .55 * bowl((fract(here) - .5 - pit.xyz * .3) / (.16 + pit.w * .16), towards);
      }
      return sum;
    }

    float cloudAt(vec3 at) {
      vec3 swirl = fractal(at * 2.2, 2).xyz;
      float thickness = fractal(at * vec3(3.4, 3.4, 6) + swirl * 1.7, 6).w;
      thickness += isLocked * .14 * at.x; // storms gather under a sun that never moves
      float threshold = (.5 - cloudiness) * .95;
      return smoothstep(threshold - .08, threshold + .3, thickness) * smoothstep(0., .03, cloudiness);
    }

    vec3 twilight(float noon) { return vec3(1, .47, .2) * exp(-pow(abs(noon - .03) / .11, 2.)); }

    // From orbit: night, dusk, lamps, the sun on the sea, clouds and air.
    vec3 fromOrbit(vec3 colour, vec3 at, Ground ground, float rise, float liquid, vec4 speckle) {
      float noon = dot(at, sun), day = smoothstep(-.06 - .1 * hasAir, .1, noon);
      float limb = pow(1. - clamp(dot(at, axes[2]), 0., 1.), 2.6);
      vec3 dusk = mix(sunlight, vec3(1.25, .8, .55), smoothstep(.35, 0., noon) * (.3 + .6 * hasAir));
      vec3 night = vec3(.13, .16, .26) + ground.ice * vec3(.11, .15, .19);
      float slant = clamp(noon - rise * .3, 0., 1.2), relief = clamp(1. - rise * .5, .5, 1.35);
      vec3 lit = colour * relief * mix(night, dusk * (.36 + .74 * pow(slant, .7)), day);
      lit += sunlight * liquid * day * .32 * pow(max(0., dot(at, normalize(sun + axes[2]))), 70.);
      lit = mix(lit, colour * (1.05 + speckle.y * .8), ground.lava);

      float cover = cloudiness > 0. ? cloudAt(at) * .9 : 0.;
      vec3 tops = cloud * mix(vec3(.15, .18, .27), dusk * (.4 + .68 * sqrt(max(0., noon))), day);
      lit = mix(lit, tops * (1. + speckle.z * .1), cover);

      float streets = smoothstep(.55, 1.1, ground.lamps + fractal(at * 90., 2).x * .9) * smoothstep(0., .15, ground.lamps);
      float lamps = streets * (1. - liquid * .9) + ground.lamps * ground.lamps * .35;
      lit += vec3(1, .76, .38) * lamps * smoothstep(.12 + .2 * isLocked, -.04, noon) * (1. - cover * .5);
      lit += twilight(noon) * hasAir * (.07 + .09 * isLocked + .25 * limb);
      return mix(lit, haze * (.2 + .9 * day), hasAir * (.04 * day + .7 * limb));
    }

    vec3 natural(vec3 at, vec3 towards) {
      vec4 speckle = fractal(at * 21., scale > 900. ? 6 : 4);
      Ground ground = groundAt(normalize(at + speckle.xyz * .04));
      float sea = smoothstep(-1., 1., (ground.sea - .5) * scale * .05);
      float liquid = sea * (1. - smoothstep(.3, .7, ground.ice));
      vec3 water = mix(ground.water, ground.water * 1.25 + .04, smoothstep(.95, .5, ground.sea) * liquid);
      vec3 colour = mix(ground.land * (1. + speckle.w * .17), water * (1. + speckle.w * .05), sea);
      vec2 pitted = cratering(normalize(at + speckle.xyz * .005), towards) * (1. - liquid);
      float rise = (dot(ground.slope, towards) * (1. - sea) + ridges(at, towards) * ground.rough) * (1. - liquid);
      rise += pitted.x * 1.15;
      colour = mix(colour, vec3(.95), min(.5, pitted.y * .3));
      if (isFlat == 0.) return fromOrbit(colour, at, ground, rise, liquid, speckle);
      colour *= clamp(1. - rise * .6, .45, 1.4);
      vec3 sunless = mix(colour * vec3(.62, .68, .82), colour, smoothstep(-.12, .08, at.x)) + twilight(at.x) * .13;
      return mix(colour, sunless, isLocked);
    }

    void main() {
      vec2 offset = (gl_FragCoord.xy - middle) / scale;
      float lat = centre.y + offset.y, lon = centre.x + offset.x, radius = length(offset);
      vec3 at = isFlat > 0. ? vec3(cos(lat) * vec2(cos(lon), sin(lon)), sin(lat)) : onGlobe(offset);
      float cover = inside(isFlat > 0. ? abs(lat) - PI / 2. + 1. : radius);
      float noon = dot(at, sun);
      float glow = hasAir * isNatural * (1. - isFlat) * exp((1. - max(1., radius)) * 42.);
      pixel = vec4(mix(haze, vec3(1, .6, .35), twilight(noon).r * .7), 1) * glow * (.14 + .6 * smoothstep(-.3, .3, noon));
      if (cover == 0.) return;

      vec3 east = vec3(-sin(lon), cos(lon), 0);
      vec3 towards = isFlat > 0. ? (cross(at, east) - east) * .707 : (sun - at * noon) / max(.3, length(sun - at * noon));
      vec3 colour = isNatural > 0. ? natural(at, towards) : vec3(0);
      if (isNatural == 0. || hexes > 0.) {
        Ground ground = groundAt(at);
        float edge = smoothstep(1., 0., ground.toEdge * scale / 1.3);
        if (isNatural == 0.) {
          colour = ground.nearest.rgb * (isFlat > 0. ? 1. : .6 + .4 * sqrt(max(0., dot(at, axes[2]))));
          colour *= 1. - .75 * edge * abs(ground.nearest.a - ground.second.a);
        }
        colour = mix(colour, vec3(colour.g < .25 ? .7 : 0.), edge * hexes * .3);
      }
      pixel = mix(pixel, vec4(colour, 1), cover);
    }`;

  return { MOST_CRATERS, corners, ball, world };
})();
