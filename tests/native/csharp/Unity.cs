// Stands in for what the example uses of Unity, and plays it for a second.
using System;
using System.IO;
using System.Reflection;
using UnityEngine;

static class Player
{
    static void Main()
    {
        var script = new WildkinExample.Wildlife { baked = new TextAsset(), player = new Transform() };
        void Send(string message) => script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);
        Send("Start");
        for (var frame = 0; frame < 60; frame++) Send("Update");
        Send("OnDestroy");
        File.WriteAllText("drawn", Graphics.Drawn.ToString());
    }
}

namespace UnityEngine
{
    public class MonoBehaviour { }
    public class Mesh { }
    public class Material { }
    public class TextAsset { public byte[] bytes => File.ReadAllBytes("woodland.baked"); }
    public class Transform { public Vector3 position => new(20, 0, 20); }
    public struct Quaternion { public static Quaternion LookRotation(Vector3 forward) => default; }
    public struct Matrix4x4 { public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => default; }
    public static class Time { public static float deltaTime => 1 / 60f; }
    public static class Debug { public static void Log(object message) { } }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
    }

    public struct Mathf
    {
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Sin(float f) => (float)Math.Sin(f);
    }

    public static class Graphics
    {
        internal static int Drawn;
        public static void DrawMesh(Mesh mesh, Matrix4x4 matrix, Material material, int layer) => Drawn++;
    }
}
