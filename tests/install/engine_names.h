// Unprefixed names of the kind that raylib and small engines declare, which gamecore's headers must leave alone.
typedef struct Vector2 {
    float x, y;
} Vector2;
typedef struct Color {
    unsigned char r, g, b, a;
} Color;
typedef struct Opaque Vector3, Quaternion, Matrix, Rectangle, Transform, Camera, Image, Ray, Shader, Sound, Mesh;
void DrawText(const char *text, int x, int y, int size, Color color);
float Clamp(float value, float low, float high);
float Lerp(float start, float end, float amount);

#define PI 3.14159265F
#define DEG2RAD (PI / 180)
#define EPSILON 0.000001F
#define RED ((Color){255, 0, 0, 255})
#define WHITE ((Color){255, 255, 255, 255})
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) MIN(a, b)
#define max(a, b) MAX(a, b)
